import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    static class Node {
        int value;
        boolean isEnd;
        boolean occupied;
        Node next;

        Node(int value) {
            this.value = value;
        }

        Node add(int value) {
            next = new Node(value);
            return next;
        }
    }

    static int[] dice = new int[10];
    static Node[] horses = new Node[4];
    static Node start, left, down, right, ringThirty;
    static int max = 0;

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        for (int i = 0; i < 10; i++) {
            dice[i] = Integer.parseInt(st.nextToken());
        }
        build();
        for (int i = 0; i < 4; i++) {
            horses[i] = start;
        }
        dfs(0, 0);
        System.out.println(max);
    }

    static void build() {
        start = new Node(0);
        Node cur = start;
        for (int v = 2; v <= 40; v += 2) {
            cur = cur.add(v);
            if (v == 30) ringThirty = cur;
        }
        Node forty = cur;
        forty.add(0).isEnd = true;

        Node cross = new Node(25);
        cross.add(30).add(35).next = forty;
        left = new Node(13);
        left.add(16).add(19).next = cross;
        down = new Node(22);
        down.add(24).next = cross;
        right = new Node(28);
        right.add(27).add(26).next = cross;
    }

    static Node move(Node from, int count) {
        Node cur;
        if (from.value == 10) {
            cur = left;
        } else if (from.value == 20) {
            cur = down;
        } else if (from.value == 30) {
            cur = right;
        } else {
            cur = from.next;
        }
        for (int i = 1; i < count; i++) {
            if (cur.isEnd) break;
            cur = cur.next;
        }
        return cur;
    }

    static void dfs(int depth, int sum) {
        if (depth == 10) {
            max = Math.max(max, sum);
            return;
        }
        for (int i = 0; i < 4; i++) {
            Node from = horses[i];
            if (from.isEnd) continue;
            Node to = move(from, dice[depth]);
            from.occupied = false;
            if (to.occupied && !to.isEnd) continue;

            to.occupied = true;
            horses[i] = to;
            dfs(depth + 1, sum + to.value);
            horses[i] = from;
            to.occupied = false;
            from.occupied = true;
        }
    }
}
