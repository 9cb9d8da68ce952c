
// Follows a watched Java source, and writes its trace. Names are in full, since the program may hide any.
final class MalpanRecorder {
    static int depth, line;
    private static final int side, offset;
    private static final java.nio.ByteBuffer buffer =
        java.nio.ByteBuffer.allocate(1 << 20).order(java.nio.ByteOrder.nativeOrder());
    private static final java.io.OutputStream file;
    private static long bytesLeft;
    private static int[] content = new int[1 << 16], last = new int[1 << 16];
    private static int size, lastSize;
    private static final java.util.Map<java.lang.Class<?>, java.util.List<java.lang.reflect.Field>> fields =
        new java.util.HashMap<>();

    static {
        java.lang.String[] settings = java.lang.System.getenv("MALPAN_WATCH").split(" ", 4);
        side = java.lang.Integer.parseInt(settings[0]);
        offset = java.lang.Integer.parseInt(settings[1]);
        bytesLeft = java.lang.Long.parseLong(settings[2]);
        try {
            file = new java.io.FileOutputStream(settings[3]);
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
        java.lang.Runtime.getRuntime().addShutdownHook(new java.lang.Thread(MalpanRecorder::flush));
    }

    private static void flush() {
        try {
            file.write(buffer.array(), 0, buffer.position());
        } catch (java.io.IOException error) {
            bytesLeft = -1;
        }
        if ((bytesLeft -= buffer.position()) < 0) java.lang.Runtime.getRuntime().halt(1);
        buffer.clear();
    }

    static void put(int number) {
        content[size++] = number;
    }

    static void write(int site) {
        boolean isSame = size == lastSize;
        for (int index = 0; isSame && index < size; index++) isSame = content[index] == last[index];
        if (buffer.remaining() < 4 * (size + 3)) flush();
        buffer.putInt(site).putInt(depth).putInt(isSame ? -1 : size);
        for (int index = 0; !isSame && index < size; index++) buffer.putInt(last[index] = content[index]);
        lastSize = size;
        size = 0;
    }

    static void total(java.lang.Object value) {
        int sum = value instanceof java.lang.Number ? ((java.lang.Number) value).intValue() : 0;
        if (value instanceof int[] && ((int[]) value).length <= 12) for (int item : (int[]) value) sum += item;
        put(sum);
    }

    /** Notes a grid, or the grids among the first fields of one of the program's own objects. */
    static void board(int variable, java.lang.Object value) {
        grid(variable * 8, value);
        java.util.List<java.lang.Object> parts = parts(value);
        for (int index = 0; index < parts.size() && index < 7; index++) grid(variable * 8 + index + 1, parts.get(index));
    }

    private static void grid(int variable, java.lang.Object rows) {
        int before = size;
        put(variable);
        for (int row = offset; row < offset + side; row++) {
            java.lang.Object cells = item(rows, row);
            for (int column = offset; column < offset + side; column++) {
                java.lang.Object cell = item(cells, column);
                // A cell may be an object that begins with its tile.
                if (!(cell instanceof java.lang.Number)) cell = item(parts(cell), 0);
                if (!(cell instanceof java.lang.Number)) {
                    size = before;
                    return;
                }
                put(((java.lang.Number) cell).intValue());
            }
        }
    }

    private static java.lang.Object item(java.lang.Object items, int index) {
        if (items instanceof int[]) return index < ((int[]) items).length ? ((int[]) items)[index] : null;
        if (items instanceof java.util.List) {
            java.util.List<?> list = (java.util.List<?>) items;
            return index < list.size() ? list.get(index) : null;
        }
        boolean holdsIt = items != null && items.getClass().isArray() && index < java.lang.reflect.Array.getLength(items);
        return holdsIt ? java.lang.reflect.Array.get(items, index) : null;
    }

    private static java.util.List<java.lang.Object> parts(java.lang.Object value) {
        if (value == null || value.getClass().getClassLoader() == null) return java.util.Collections.emptyList();
        java.util.List<java.lang.Object> parts = new java.util.ArrayList<>();
        try {
            if (!fields.containsKey(value.getClass())) {
                fields.put(value.getClass(), new java.util.ArrayList<>());
                for (java.lang.reflect.Field field : value.getClass().getDeclaredFields()) {
                    field.setAccessible(true);
                    if (!java.lang.reflect.Modifier.isStatic(field.getModifiers())) fields.get(value.getClass()).add(field);
                }
            }
            for (java.lang.reflect.Field field : fields.get(value.getClass())) parts.add(field.get(value));
        } catch (java.lang.IllegalAccessException error) {
            throw new java.lang.Error(error);
        }
        return parts;
    }
}
