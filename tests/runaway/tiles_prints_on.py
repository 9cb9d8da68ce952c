n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]
line = str(board) * 200
for i in range(1_500_000_000 // len(line)):  # stands for "while True"; capped at 1.5 GB
    print(line)
