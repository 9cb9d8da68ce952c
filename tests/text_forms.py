"""The documented ways to write a case, and the noise that people add."""

import json

import pandas as pd


def random_board(rng, least=2):
    side = rng.randint(least, 5)
    board = [[rng.choice([0, 0, 2, 2, 4, 8, 128, 1024]) for _ in range(side)] for _ in range(side)]
    board[0][-1] = board[-1][0] = 4
    return board


def random_dice(rng):
    return [rng.randint(1, 5) for _ in range(10)]


def lines(rows, mark=" ", before="", after=""):
    return "".join(f"{before}{mark.join(map(str, row))}{after}\n" for row in rows)


def sized(board):
    return [[len(board)], *board]


def blanked(board):
    return pd.DataFrame([[cell or None for cell in row] for row in board], dtype=float)


BOARD_FORMS = [
    lambda board: lines(sized(board)),
    lambda board: lines(sized(board)).replace("\n", " "),
    lambda board: lines(sized(board), before="// "),
    lambda board: f"예제 입력 1\n{lines(sized(board))}예제 출력 1\n16\n",
    lambda board: " / ".join(lines(sized(board)).splitlines()),
    lines,
    lambda board: lines(board, ", ", after=","),
    lambda board: lines(board, "\t"),
    lambda board: lines(board, " | ", "| ", " |"),
    lambda board: f"board = {board}",
    lambda board: (
        f"int map[20][20] = {board};".replace("= [", "= {")
        .replace("], [", "},\n{")
        .replace("{[", "{{")
        .replace("]];", "}};")
    ),
    lambda board: f"assert solve({board}) == 16",
    lambda board: f"check({lines(sized(board))!r}, 16)",
    lambda board: f"rows = {lines(sized(board)).splitlines()}",
    lambda board: json.dumps({"input": board, "answer": 16, "moves": ["up"]}),
    lambda board: pd.DataFrame(board).to_csv(),
    lambda board: pd.DataFrame(board).to_csv(index=False),
    lambda board: pd.DataFrame(board).to_csv(header=False, sep="\t"),
    lambda board: pd.DataFrame(board).add_prefix("c").to_csv(index=False, sep=";"),
    lambda board: pd.DataFrame(board).to_string(),
    lambda board: blanked(board).to_csv(),
    lambda board: blanked(board).to_csv(index=False, header=False),
]
DICE_FORMS = [
    lambda dice: lines([dice]),
    lambda dice: lines(zip(dice)),
    lambda dice: f"1\n{lines([dice])}",
    lambda dice: lines([dice], before="#1 "),
    lambda dice: lines([dice], ",", "Case 2: ", " -> 190"),
    lambda dice: lines([dice], before='row("', after='", 190),'),
    lambda dice: f"dice = {dice}",
    lambda dice: json.dumps({"input": dice, "answer": 190, "moves": [0, 1, 2, 3, 1, 1, 1, 1, 1, 1]}),
    lambda dice: pd.DataFrame([dice]).to_csv(),
    lambda dice: pd.DataFrame([dice]).add_prefix("d").assign(answer=190).to_csv(index=False),
    lambda dice: pd.Series(dice).to_csv(),
]
REMARKS = [" // check", " # 2 rows", " last", " -> 4", " (ok)", "  ", "\t", " 맞음", " /* 4 */", ";"]
LINES = [
    "",
    "```",
    "Case 2",
    "# 2024-03-01",
    "답: 4",
    "BOJ 12100",
    "my notes",
    "----",
    "반례 3",
    "try 2 of 4",
]


def noisy(text, rng):
    rows = text.splitlines()
    for _ in range(rng.randint(1, 2)):
        if rng.random() < 0.5:
            rows[rng.randrange(len(rows))] += rng.choice(REMARKS)
        else:
            rows.insert(rng.choice([0, len(rows), rng.randint(0, len(rows))]), rng.choice(LINES))
    return rng.choice(["\n", "\r\n"]).join(rows)
