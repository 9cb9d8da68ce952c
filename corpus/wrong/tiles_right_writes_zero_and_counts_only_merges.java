import java.util.LinkedList;
import java.util.Queue;
import java.util.Scanner;

public class Main {
    static int size;
    static int answer = 0;

    static class Node {
        int[][] grid;
        int count;

        Node(int[][] grid, int count) {
            this.grid = grid;
            this.count = count;
        }
    }

    static int[][] tilt(int[][] grid, int dir) {
        int[][] next = new int[size][size];
        switch (dir) {
            case 0:
                for (int x = 0; x < size; x++) {
                    int pos = 0, prev = 0;
                    for (int y = 0; y < size; y++) {
                        if (grid[y][x] == 0) continue;
                        if (prev == grid[y][x]) {
                            next[pos++][x] = prev * 2;
                            answer = Math.max(answer, prev * 2);
                            prev = 0;
                        } else {
                            if (prev != 0) next[pos++][x] = prev;
                            prev = grid[y][x];
                        }
                    }
                    if (prev != 0) next[pos][x] = prev;
                }
                break;
            case 1:
                for (int y = 0; y < size; y++) {
                    int pos = size - 1, prev = 0;
                    for (int x = size - 1; x >= 0; x--) {
                        if (grid[y][x] == 0) continue;
                        if (prev == grid[y][x]) {
                            next[y][pos--] = prev * 2;
                            answer = Math.max(answer, prev * 2);
                            prev = 0;
                        } else {
                            if (prev != 0) next[y][pos--] = next[y][x];
                            prev = grid[y][x];
                        }
                    }
                    if (prev != 0) next[y][pos] = prev;
                }
                break;
            case 2:
                for (int x = 0; x < size; x++) {
                    int pos = size - 1, prev = 0;
                    for (int y = size - 1; y >= 0; y--) {
                        if (grid[y][x] == 0) continue;
                        if (prev == grid[y][x]) {
                            next[pos--][x] = prev * 2;
                            answer = Math.max(answer, prev * 2);
                            prev = 0;
                        } else {
                            if (prev != 0) next[pos--][x] = prev;
                            prev = grid[y][x];
                        }
                    }
                    if (prev != 0) next[pos][x] = prev;
                }
                break;
            default:
                for (int y = 0; y < size; y++) {
                    int pos = 0, prev = 0;
                    for (int x = 0; x < size; x++) {
                        if (grid[y][x] == 0) continue;
                        if (prev == grid[y][x]) {
                            next[y][pos++] = prev * 2;
                            answer = Math.max(answer, prev * 2);
                            prev = 0;
                        } else {
                            if (prev != 0) next[y][pos++] = prev;
                            prev = grid[y][x];
                        }
                    }
                    if (prev != 0) next[y][pos] = prev;
                }
        }
        return next;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        size = sc.nextInt();
        int[][] grid = new int[size][size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                grid[y][x] = sc.nextInt();
            }
        }
        Queue<Node> queue = new LinkedList<>();
        queue.offer(new Node(grid, 0));
        while (!queue.isEmpty()) {
            Node node = queue.poll();
            if (node.count == 5) continue;
            for (int dir = 0; dir < 4; dir++) {
                queue.offer(new Node(tilt(node.grid, dir), node.count + 1));
            }
        }
        System.out.println(answer);
    }
}
