import java.io.*;
import java.util.*;

class Board {
    static final int[] DR = {-1, 0, 1, 0};
    static final int[] DC = {0, 1, 0, -1};
    private final int n;
    private final int[][] cell;

    Board(int n) {
        this.n = n;
        this.cell = new int[n][n];
    }

    void set(int r, int c, int value) {
        cell[r][c] = value;
    }

    Board copy() {
        Board other = new Board(n);
        for (int r = 0; r < n; r++) {
            System.arraycopy(cell[r], 0, other.cell[r], 0, n);
        }
        return other;
    }

    int getMax() {
        int max = 0;
        for (int[] row : cell) {
            for (int value : row) {
                if (value > max) max = value;
            }
        }
        return max;
    }

    private boolean inRange(int r, int c) {
        return 0 <= r && r < n && 0 <= c && c < n;
    }

    private void moveBlock(int r, int c, int d, boolean[][] merged) {
        if (cell[r][c] == 0) return;
        int nr = r + DR[d];
        int nc = c + DC[d];
        if (inRange(nr, nc) && cell[nr][nc] == 0) {
            cell[nr][nc] = cell[r][c];
            cell[r][c] = 0;
            r = nr;
            c = nc;
            nr += DR[d];
            nc += DC[d];
        }
        if (inRange(nr, nc) && cell[nr][nc] == cell[r][c] && !merged[nr][nc]) {
            cell[nr][nc] *= 2;
            cell[r][c] = 0;
            merged[nr][nc] = true;
        }
    }

    void move(int d) {
        boolean[][] merged = new boolean[n][n];
        if (d == 0 || d == 3) {
            for (int r = 0; r < n; r++) {
                for (int c = 0; c < n; c++) {
                    moveBlock(r, c, d, merged);
                }
            }
        } else {
            for (int r = n - 1; r >= 0; r--) {
                for (int c = n - 1; c >= 0; c--) {
                    moveBlock(r, c, d, merged);
                }
            }
        }
    }
}

public class Main {
    private static int dfs(Board board, int depth) {
        if (depth == 5) {
            return board.getMax();
        }
        int ret = 0;
        Board next = board.copy();
        for (int d = 0; d < 4; d++) {
            next.move(d);
            ret = Math.max(ret, dfs(next, depth + 1));
        }
        return ret;
    }

    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));
        int n = Integer.parseInt(br.readLine().trim());
        Board board = new Board(n);
        for (int r = 0; r < n; r++) {
            String[] parts = br.readLine().trim().split(" +");
            for (int c = 0; c < n; c++) {
                board.set(r, c, Integer.parseInt(parts[c]));
            }
        }
        bw.write(String.valueOf(dfs(board, 0)));
        bw.newLine();
        bw.flush();
    }
}
