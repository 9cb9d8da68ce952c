import java.util.Scanner;

public class Main {
    static int[] red = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                        18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
    static int[] points = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                           34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
    static int[] dice = new int[10], at = new int[4];
    static int best;

    static void move(int piece, int turn, int score) {
        int from = at[piece];
        if (from == 32) return;
        int to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : red[from];
        for (int step = 1; step < dice[turn]; step++) to = red[to];
        for (int other : at) if (to != 32 && to == other) return;
        at[piece] = to;
        search(turn + 1, score + points[to]);
        at[piece] = from;
    }

    static void search(int turn, int score) {
        if (turn == 10) {
            best = Math.max(best, score);
            return;
        }
        move(0, turn, score);
        move(1, turn, score);
        move(2, turn, score);
        move(3, turn, score);
    }

    public static void main(String[] arguments) {
        Scanner scanner = new Scanner(System.in);
        for (int turn = 0; turn < 10; turn++) dice[turn] = scanner.nextInt();
        search(0, 0);
        System.out.println(best);
    }
}
