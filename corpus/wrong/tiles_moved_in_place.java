import java.util.Scanner;

public class Main {
    static int n, best;

    static int[][] pushed(int[][] board, int dy, int dx) {
        int[][] next = board;
        for (int line = 0; line < n; line++) {
            int y = dy == 0 ? line : dy > 0 ? 0 : n - 1, x = dx == 0 ? line : dx > 0 ? 0 : n - 1;
            int[] tiles = new int[n + 1];
            int count = 0;
            for (int step = 0; step < n; step++) {
                int tile = next[y + step * dy][x + step * dx];
                if (tile == 0) continue;
                if (tiles[count] == 0) tiles[count] = tile;
                else if (tiles[count] == tile) tiles[count++] *= 2;
                else tiles[++count] = tile;
            }
            for (int step = 0; step < n; step++) next[y + step * dy][x + step * dx] = tiles[step];
        }
        return next;
    }

    static void search(int[][] board, int played) {
        for (int[] row : board)
            for (int tile : row) best = Math.max(best, tile);
        if (played == 5) return;
        search(pushed(board, 1, 0), played + 1);
        search(pushed(board, -1, 0), played + 1);
        search(pushed(board, 0, 1), played + 1);
        search(pushed(board, 0, -1), played + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int[] row : board)
            for (int x = 0; x < n; x++) row[x] = in.nextInt();
        search(board, 0);
        System.out.println(best);
    }
}
