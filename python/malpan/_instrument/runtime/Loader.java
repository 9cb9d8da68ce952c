package malpan;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/**
 * Loads a program's classes so that their static variables can be set up again for each job. Loading them afresh
 * would lose the compiled code, and a job would take ten times as long.
 *
 * <p>The static initialiser of each class becomes an ordinary method. The format of a class file is that of chapter 4
 * of the Java Virtual Machine Specification.
 */
final class Loader extends ClassLoader {
    /** It is as long as the name that it replaces. */
    private static final String INITIALISER = "malpan$0";
    private static final int INTERFACE_ENUM_OR_SYNTHETIC = 0x0200 | 0x4000 | 0x1000;
    /** By its tag, the bytes of an entry of the constant pool. Those of tag 1 say their own length. */
    private static final int[] ENTRY_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final Map<String, byte[]> files = new TreeMap<>(), originals = new TreeMap<>();
    /** The classes that have a static initialiser. */
    private final Set<String> initialised = new HashSet<>();
    /** By class, its static fields that were not final. */
    private final Map<String, List<String>> variables = new HashMap<>();

    Loader(Path built) throws IOException {
        try (Stream<Path> paths = Files.walk(built)) {
            for (Path path : (Iterable<Path>) paths::iterator) {
                String name = built.relativize(path).toString().replace(built.getFileSystem().getSeparator(), ".");
                if (name.endsWith(".class") && !name.startsWith("malpan.")) {
                    name = name.substring(0, name.length() - ".class".length());
                    originals.put(name, Files.readAllBytes(path));
                    files.put(name, rewritten(name, originals.get(name).clone()));
                }
            }
        }
    }

    private byte[] rewritten(String className, byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        bytes.getLong(); // The magic number and the version.
        String[] texts = new String[bytes.getChar()];
        int initialiser = -1;
        for (int entry = 1; entry < texts.length; entry++) {
            int tag = bytes.get(), length = tag == 1 ? bytes.getChar() : ENTRY_BYTES[tag];
            if (tag == 1) texts[entry] = new String(file, bytes.position(), length, StandardCharsets.UTF_8);
            if ("<clinit>".equals(texts[entry])) initialiser = bytes.position();
            if (length == 8 && tag != 1) entry++; // A long or a double takes two places.
            skip(bytes, length);
        }
        if ((bytes.getChar() & INTERFACE_ENUM_OR_SYNTHETIC) != 0) return file;
        if (initialiser >= 0) {
            initialised.add(className);
            System.arraycopy(INITIALISER.getBytes(StandardCharsets.UTF_8), 0, file, initialiser, 8);
        }
        bytes.getInt(); // The class and its superclass.
        skip(bytes, 2 * bytes.getChar());
        variables.put(className, new ArrayList<>());
        for (int fields = bytes.getChar(); fields > 0; fields--) {
            int place = bytes.position(), flags = bytes.getChar();
            String name = texts[bytes.getChar()];
            if (Modifier.isStatic(flags)) bytes.putChar(place, (char) (flags & ~Modifier.FINAL));
            if (Modifier.isStatic(flags) && !Modifier.isFinal(flags)) variables.get(className).add(name);
            bytes.getChar(); // Its type.
            for (int attributes = bytes.getChar(); attributes > 0; attributes--) {
                bytes.getChar();
                skip(bytes, bytes.getInt());
            }
        }
        return file;
    }

    private static void skip(ByteBuffer bytes, int count) {
        bytes.position(bytes.position() + count);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        byte[] file = files.get(name);
        if (file == null) return super.loadClass(name, resolves);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file, 0, file.length);
    }

    /** The main class, with every static variable as it is at the start of a run. */
    Class<?> fresh(String main) throws ReflectiveOperationException {
        // Another class is initialised at its first use, and may then depend on the input.
        if (!Collections.singleton(main).containsAll(initialised)) return untouched().loadClass(main);
        for (String name : variables.keySet()) {
            for (String variable : variables.get(name)) {
                Field field = loadClass(name).getDeclaredField(variable);
                field.setAccessible(true);
                field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
            }
        }
        if (initialised.contains(main)) {
            Method initialiser = loadClass(main).getDeclaredMethod(INITIALISER);
            initialiser.setAccessible(true);
            initialiser.invoke(null);
        }
        return loadClass(main);
    }

    private ClassLoader untouched() {
        return new ClassLoader() {
            @Override
            protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
                byte[] file = originals.get(name);
                if (file == null) return super.loadClass(name, resolves);
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, file, 0, file.length);
            }
        };
    }
}
