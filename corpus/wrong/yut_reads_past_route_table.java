import java.util.*;

public class Main {
    static int[][] score = {
        {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
        {10, 13, 16, 19, 25, 30, 35, 40},
        {20, 22, 24, 25, 30, 35, 40},
        {30, 28, 27, 26, 25, 30, 35, 40}
    };
    static int[][] id = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
        {5, 21, 22, 23, 29, 30, 31, 20},
        {10, 24, 25, 29, 30, 31, 20},
        {15, 26, 27, 28, 29, 30, 31, 20}
    };
    static int[] cube = new int[10];

    static class Piece {
        int way, pos;

        Piece(int way, int pos) {
            this.way = way;
            this.pos = pos;
        }
    }

    static int play(int turn, ArrayList<Piece> list) {
        if (turn == 10) return 0;
        int best = 0;
        for (int i = 0; i < list.size(); i++) {
            ArrayList<Piece> copy = new ArrayList<>(list);
            Piece p = copy.remove(i);
            int way = p.way;
            int pos = p.pos + cube[turn];

            if (pos > score[way].length) {
                best = Math.max(best, play(turn + 1, copy));
                continue;
            }
            if (way == 0 && (pos == 5 || pos == 10 || pos == 15)) {
                way = pos / 5;
                pos = 0;
            }

            boolean overlap = false;
            for (Piece q : copy) {
                if (id[q.way][q.pos] == id[way][pos]) {
                    overlap = true;
                }
            }
            if (overlap) continue;

            copy.add(i, new Piece(way, pos));
            best = Math.max(best, score[way][pos] + play(turn + 1, copy));
            if (p.way == 0 && p.pos == 0) break;
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int i = 0; i < 10; i++) {
            cube[i] = sc.nextInt();
        }
        ArrayList<Piece> list = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            list.add(new Piece(0, 0));
        }
        System.out.println(play(0, list));
    }
}
