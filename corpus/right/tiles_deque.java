import java.util.*;

public class Main {
    static int n;

    static int[][] move(int[][] board, int way) {
        int[][] next = new int[n][n];
        for (int line = 0; line < n; line++) {
            Deque<Integer> tiles = new ArrayDeque<>();
            for (int i = 0; i < n; i++) {
                int place = way % 2 == 0 ? i : n - 1 - i;
                int tile = way < 2 ? board[place][line] : board[line][place];
                if (tile != 0) tiles.add(tile);
            }
            for (int i = 0; !tiles.isEmpty(); i++) {
                int tile = tiles.poll(), place = way % 2 == 0 ? i : n - 1 - i;
                if (!tiles.isEmpty() && tiles.peek() == tile) tile += tiles.poll();
                if (way < 2) next[place][line] = tile;
                else next[line][place] = tile;
            }
        }
        return next;
    }

    static int best(int[][] board, int left) {
        int found = 0;
        for (int[] row : board)
            for (int tile : row) found = Math.max(found, tile);
        for (int way = 0; way < 4 && left > 0; way++) {
            found = Math.max(found, best(move(board, way), left - 1));
        }
        return found;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int[] row : board)
            for (int i = 0; i < n; i++) row[i] = in.nextInt();
        System.out.println(best(board, 5));
    }
}
