import java.util.Scanner;

public class Main {
    static final int END = 21;
    static int[] moves = new int[10];
    static int[] order = new int[10];
    static int answer = Integer.MIN_VALUE;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < moves.length; i++) moves[i] = in.nextInt();
        order[0] = 0;
        permutation(1);
        System.out.println(answer);
    }

    static void permutation(int k) {
        if (k == 10) {
            answer = Math.max(answer, game());
            return;
        }
        for (int i = 0; i < 4; i++) {
            order[k] = i;
            permutation(k + 1);
        }
    }

    static int nextOf(int n, boolean first) {
        if (first && n == 5) return 30;
        if (first && n == 10) return 40;
        if (first && n == 15) return 50;
        switch (n) {
            case 32:
            case 41:
            case 52:
                return 60;
            case 62:
                return 20;
            case END:
                return END;
            default:
                return n + 1;
        }
    }

    static int pointOf(int n) {
        switch (n) {
            case END: return 0;
            case 30: return 13;
            case 31: return 16;
            case 32: return 19;
            case 40: return 22;
            case 41: return 24;
            case 50: return 28;
            case 51: return 27;
            case 52: return 26;
            case 60: return 25;
            case 61: return 35;
            case 62: return 40;
            default: return n * 2;
        }
    }

    static int game() {
        int[] loc = new int[4];
        boolean[] used = new boolean[63];
        int sum = 0;
        for (int t = 0; t < 10; t++) {
            int n = loc[order[t]];
            if (n == END) return 0;
            used[n] = false;
            for (int j = 0; j < moves[t]; j++) {
                n = nextOf(n, j == 0);
            }
            if (used[n]) return 0;
            if (n == 5 || n == 10 || n == 15 || n == 20 || n >= 60) {
                used[n] = true;
            }
            loc[order[t]] = n;
            sum += pointOf(n);
        }
        return sum;
    }
}
