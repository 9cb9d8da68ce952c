package malpan;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.*;

/** Records the job of a Java program that is under way. */
public final class Recorder {
    /** Ends a job. It is no exception, so that few programs catch it. */
    static final class End extends Error {
        End() {
            super(null, null, false, false);
        }
    }

    /** Steers one execution of a choice. */
    public static final class Turn {
        private final int turn;
        private int round = -1;

        public Turn(int choice) {
            turn = Arrays.binarySearch(steered, choice) >= 0 ? nextTurn : -1;
        }

        public boolean takes(int piece) {
            if (turn < 0) return true;
            if (turn < first.length && piece != first[turn]) return false;
            if (turn == first.length && Arrays.binarySearch(then, piece) < 0) return false;
            nextTurn = turn + 1;
            return true;
        }

        public boolean skips() {
            return !takes(++round);
        }

        /** Whether the schedule allows no later round. */
        public boolean done() {
            return turn < first.length ? round > first[turn] : then.length == 0 || round > then[then.length - 1];
        }
    }

    static final int FAILED = 1, SPENT = 3;
    private static final int ROOM = 1 << 14, DEEPEST = 500, COUNTS = -1, NOTE = -2;

    public static final int[] on = new int[ROOM];
    public static final boolean[] watched = new boolean[ROOM];
    public static int depth;
    /** How the job has ended, once the program has been stopped or has asked to exit. */
    static Integer status;

    private static final int[] content = new int[ROOM];
    private static final ByteArrayOutputStream trace = new ByteArrayOutputStream();
    private static final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private static int[] counts, steered, first, then;
    private static int size, fuel, mostBytes, side, layout, nextTurn;

    static void begin(PrimitiveIterator.OfInt job) {
        job.next(); // Only Python is timed.
        fuel = job.next();
        mostBytes = job.next();
        counts = new int[job.next()];
        side = job.next();
        layout = job.next();
        steered = list(job);
        first = list(job);
        then = list(job);
        Arrays.fill(watched, false);
        Arrays.fill(on, 0);
        for (int site : list(job)) watched[site] = true;
        for (int left = job.next(); left > 0; left -= 2) on[job.next()] = job.next();
        depth = size = nextTurn = 0;
        status = null;
        trace.reset();
    }

    private static int[] list(PrimitiveIterator.OfInt job) {
        int[] items = new int[job.next()];
        Arrays.setAll(items, index -> job.next());
        return items;
    }

    static byte[] finish() {
        ByteBuffer last = record(COUNTS, counts, counts.length);
        trace.write(last.array(), 0, last.capacity());
        return trace.toByteArray();
    }

    private static ByteBuffer record(int site, int[] numbers, int length) {
        ByteBuffer record = ByteBuffer.allocate(4 * (3 + length)).order(ByteOrder.nativeOrder());
        record.asIntBuffer().put(site).put(site == COUNTS ? 0 : depth).put(length).put(numbers, 0, length);
        return record;
    }

    public static int exit(int wanted) {
        if (status == null) status = wanted;
        throw new End();
    }

    public static void tick(int block) {
        counts[block]++;
        if (--fuel < 0) exit(SPENT);
    }

    public static void enter() {
        if (++depth > DEEPEST) exit(SPENT);
    }

    private static void put(int number) {
        content[size++] = number;
    }

    public static void write(int site) {
        ByteBuffer record = record(site, content, size);
        trace.write(record.array(), 0, record.capacity());
        size = 0;
        if (trace.size() > mostBytes) exit(SPENT);
    }

    public static boolean note(int one, int other) {
        put(one);
        put(other);
        write(NOTE);
        return true;
    }

    /** Notes a grid, or the grids among the first fields of one of the program's own objects. */
    public static void board(int variable, Object value) {
        grid(variable * 8, value);
        List<Object> parts = parts(value);
        for (int index = 0; index < parts.size() && index < 7; index++) grid(variable * 8 + index + 1, parts.get(index));
    }

    private static void grid(int variable, Object rows) {
        int before = size;
        put(variable);
        for (int index = 0; index < side * side; index++) {
            Object cell = layout < 0 ? item(rows, index) : item(item(rows, layout + index / side), layout + index % side);
            // A cell may be an object that begins with its tile.
            if (!(cell instanceof Number)) cell = item(parts(cell), 0);
            if (!(cell instanceof Number)) {
                size = before;
                return;
            }
            put(((Number) cell).intValue());
        }
    }

    private static Object item(Object items, int index) {
        if (items instanceof int[]) return index < ((int[]) items).length ? ((int[]) items)[index] : null;
        if (items instanceof List) {
            List<?> list = (List<?>) items;
            return index < list.size() ? list.get(index) : null;
        }
        boolean holdsIt = items != null && items.getClass().isArray() && index < Array.getLength(items);
        return holdsIt ? Array.get(items, index) : null;
    }

    private static List<Object> parts(Object value) {
        if (value == null || value.getClass().getClassLoader() == null) return Collections.emptyList();
        List<Object> parts = new ArrayList<>();
        try {
            if (!fields.containsKey(value.getClass())) {
                fields.put(value.getClass(), new ArrayList<>());
                for (Field field : value.getClass().getDeclaredFields()) {
                    field.setAccessible(true);
                    if (!Modifier.isStatic(field.getModifiers())) fields.get(value.getClass()).add(field);
                }
            }
            for (Field field : fields.get(value.getClass())) parts.add(field.get(value));
        } catch (IllegalAccessException error) {
            throw new Error(error);
        }
        return parts;
    }
}
