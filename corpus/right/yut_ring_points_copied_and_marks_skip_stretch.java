import java.io.*;
import java.util.*;

public class Main {
	static int[][] map = {
			{ 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40 },
			{ 10, 13, 16, 19, 25, 30, 35, 40 },
			{ 20, 22, 24, 25, 30, 35, 40 },
			{ 30, 28, 27, 26, 25, 30, 35, 40 } };
	static boolean[][] visited = new boolean[4][21];
	static int[] input = new int[10];
	static int[] r = new int[4];
	static int[] c = new int[4];
	static boolean[] arrived = new boolean[4];
	static int ans;

	public static void main(String[] args) throws Exception {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		String[] s = br.readLine().trim().split(" ");
		for (int i = 0; i < 10; i++)
			input[i] = Integer.parseInt(s[i]);
		backtrack(0, 0);
		System.out.println(ans);
	}

	private static void setVisited(int row, int col, boolean flag) {
		if (map[row][col] == 40) {
			visited[0][20] = flag;
			visited[1][7] = flag;
			visited[2][6] = flag;
			visited[3][7] = flag;
		} else if (row != 0 && map[row][col] == 25) {
			visited[1][4] = flag;
			visited[2][3] = flag;
			visited[3][4] = flag;
		} else if (row != 0 && col != 0 && map[row][col] == 30) {
			visited[1][5] = flag;
			visited[2][4] = flag;
			visited[3][5] = flag;
		} else if (row != 0 && map[row][col] == 35) {
			visited[1][6] = flag;
			visited[2][5] = flag;
			visited[3][6] = flag;
		} else {
			visited[row][col] = flag;
		}
	}

	private static void backtrack(int cnt, int total) {
		if (cnt == 10) {
			if (total > ans)
				ans = total;
			return;
		}
		for (int h = 0; h < 4; h++) {
			if (arrived[h])
				continue;
			int pr = r[h];
			int pc = c[h];
			int nr = pr;
			int nc = pc + input[cnt];

			if (nc >= map[nr].length) {
				arrived[h] = true;
				setVisited(pr, pc, false);
				backtrack(cnt + 1, total);
				setVisited(pr, pc, true);
				arrived[h] = false;
				continue;
			}
			if (nr == 0 && nc % 5 == 0 && nc != 20) {
				nr = nc / 5;
				nc = 0;
			}
			if (visited[nr][nc])
				continue;

			setVisited(pr, pc, false);
			setVisited(nr, nc, true);
			r[h] = nr;
			c[h] = nc;
			backtrack(cnt + 1, total + map[nr][nc]);
			r[h] = pr;
			c[h] = pc;
			setVisited(nr, nc, false);
			setVisited(pr, pc, true);
		}
	}
}
