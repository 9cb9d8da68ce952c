import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

public class Main {
    static int N;
    static int[][] input, map;
    static List<String> orders = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        N = Integer.parseInt(br.readLine().trim());
        input = new int[N][N];
        for (int i = 0; i < N; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int j = 0; j < N; j++) {
                input[i][j] = Integer.parseInt(st.nextToken());
            }
        }
        makeOrders("");
        int max = 0;
        for (String order : orders) {
            map = new int[N][];
            for (int i = 0; i < N; i++) {
                map[i] = input[i].clone();
            }
            for (char c : order.toCharArray()) {
                if (c == 'U') up();
                if (c == 'D') down();
                if (c == 'L') left();
                if (c == 'R') right();
            }
            for (int i = 0; i < N; i++) {
                for (int j = 0; j < N; j++) {
                    max = Math.max(max, map[i][j]);
                }
            }
        }
        System.out.println(max);
    }

    static void makeOrders(String s) {
        if (s.length() == 5) {
            orders.add(s);
            return;
        }
        makeOrders(s.concat("U"));
        makeOrders(s.concat("D"));
        makeOrders(s.concat("L"));
        makeOrders(s.concat("R"));
    }

    static void up() {
        for (int c = 0; c < N; c++) {
            List<Integer> list = new ArrayList<>();
            for (int r = 0; r < N; r++) {
                if (map[r][c] > 0) list.add(map[r][c]);
            }
            for (int k = 0; k < list.size() - 1; k++) {
                if (list.get(k).equals(list.get(k + 1))) {
                    list.set(k, list.get(k) * 2);
                    list.remove(k + 1);
                }
            }
            for (int k = 0; k < N; k++) {
                map[k][c] = k < list.size() ? list.get(k) : 0;
            }
        }
    }

    static void down() {
        for (int c = 0; c < N; c++) {
            List<Integer> list = new ArrayList<>();
            for (int r = N - 1; r >= 0; r--) {
                if (map[r][c] > 0) list.add(map[r][c]);
            }
            for (int k = 0; k < list.size() - 1; k++) {
                if (list.get(k).equals(list.get(k + 1))) {
                    list.set(k, list.get(k) * 2);
                    list.remove(k + 1);
                }
            }
            for (int k = 0; k < N; k++) {
                map[N - 1 - k][c] = k < list.size() ? list.get(k) : 0;
            }
        }
    }

    static void left() {
        for (int r = 0; r < N; r++) {
            List<Integer> list = new ArrayList<>();
            for (int c = 0; c < N; c++) {
                if (map[r][c] > 0) list.add(map[r][c]);
            }
            for (int k = 0; k < list.size() - 1; k++) {
                if (list.get(k).equals(list.get(k + 1))) {
                    list.set(k, list.get(k) * 2);
                    list.remove(k + 1);
                }
            }
            for (int k = 0; k < N; k++) {
                map[r][k] = k < list.size() ? list.get(k) : 0;
            }
        }
    }

    static void right() {
        for (int r = 0; r < N; r++) {
            List<Integer> list = new ArrayList<>();
            for (int c = N - 1; c >= 0; c--) {
                if (map[r][c] > 0) list.add(map[r][c]);
            }
            for (int k = 0; k < list.size() - 1; k++) {
                if (list.get(k).equals(list.get(k + 1))) {
                    list.set(k, list.get(k) * 2);
                    list.remove(k + 1);
                }
            }
            for (int k = 0; k < N; k++) {
                map[r][N - 1 - k] = k < list.size() ? list.get(k) : 0;
            }
        }
    }
}
