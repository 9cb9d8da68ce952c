import java.util.Scanner;
import java.util.Stack;

public class Main {
	static int N, res;
	static int[][] arr, work;
	static int[] sel = new int[5];

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		N = sc.nextInt();
		arr = new int[N][N];
		for (int i = 0; i < N; i++)
			for (int j = 0; j < N; j++)
				arr[i][j] = sc.nextInt();
		res = Integer.MIN_VALUE;
		perm(0);
		System.out.println(res);
		sc.close();
	}

	// 중복 순열
	static void perm(int idx) {
		if (idx == sel.length) {
			simulate();
			return;
		}
		for (int i = 0; i < 4; i++) {
			sel[idx] = i;
			perm(idx + 1);
		}
	}

	static void simulate() {
		work = new int[N][N];
		for (int i = 0; i < N; i++)
			for (int j = 0; j < N; j++)
				work[i][j] = arr[i][j];
		for (int t = 0; t < sel.length; t++) {
			for (int k = 0; k < sel[t]; k++)
				turn();
			drop();
			for (int k = sel[t]; k < 4; k++)
				turn();
		}
		for (int i = 0; i < N; i++) {
			for (int j = 0; j < N; j++) {
				if (work[i][j] > res) {
					res = work[i][j];
				}
			}
		}
	}

	static void turn() {
		int[][] tmp = new int[N][N];
		for (int i = 0; i < N; i++)
			for (int j = 0; j < N; j++)
				tmp[N - 1 - j][i] = work[i][j];
		work = tmp;
	}

	static void drop() {
		for (int j = 0; j < N; j++) {
			Stack<Integer> stack = new Stack<>();
			for (int i = 0; i < N; i++) {
				if (work[i][j] != 0)
					stack.push(work[i][j]);
				work[i][j] = 0;
			}
			int row = N - 1;
			while (!stack.isEmpty()) {
				int top = stack.pop();
				if (!stack.isEmpty() && stack.peek() == top)
					top += stack.pop();
				work[row--][j] = top;
			}
		}
	}
}
