package malpan;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Runs the jobs of a Java program in one machine, as driver.py does for the other languages. */
public final class Driver {
    private static final int KEPT_BYTES = 4000;
    private static final ThreadGroup THREADS = new ThreadGroup("job");
    private static Loader loader;

    /** Since Java 25, `main` need not be static or take arguments. */
    private static void start(Class<?> program) throws ReflectiveOperationException {
        List<Method> methods = new ArrayList<>(Arrays.asList(program.getMethods()));
        methods.addAll(Arrays.asList(program.getDeclaredMethods()));
        Method main = methods.stream().filter(method -> method.getName().equals("main")).findFirst().get();
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private static void runMain(String name) {
        try {
            start(loader.fresh(name));
        } catch (Throwable error) {
            if (Recorder.status == null) Recorder.status = Recorder.FAILED;
        }
    }

    private static byte[] runJob(String main, byte[] input) throws Exception {
        for (String name : System.getenv("MALPAN_INPUTS").split("\n")) if (!name.isEmpty()) Files.write(Paths.get(name), input);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input));
        System.setOut(new PrintStream(printed, false, "UTF-8"));
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        new Thread(THREADS, () -> runMain(main)).start();
        for (Thread[] running = new Thread[1]; THREADS.enumerate(running) > 0; ) running[0].join();
        System.out.flush();
        Path file = Paths.get(System.getenv("MALPAN_OUTPUT"));
        return Files.isRegularFile(file) ? Files.readAllBytes(file) : printed.toByteArray();
    }

    private static byte[] ends(byte[] printed) {
        if (printed.length <= 2 * KEPT_BYTES) return printed;
        return ByteBuffer.allocate(2 * KEPT_BYTES).put(printed, 0, KEPT_BYTES).put(printed, printed.length - KEPT_BYTES, KEPT_BYTES).array();
    }

    private static byte[] read(DataInputStream jobs, int length) throws IOException {
        byte[] field = new byte[length];
        jobs.readFully(field);
        return field;
    }

    private static void serve(String main, DataInputStream jobs, DataOutputStream results) throws Exception {
        int[] lengths = {jobs.readInt(), jobs.readInt(), jobs.readInt()};
        String numbers = new String(read(jobs, lengths[0]), StandardCharsets.UTF_8);
        byte[] input = read(jobs, lengths[1]);
        read(jobs, lengths[2]); // Only a job in Python has a text.
        PrimitiveIterator.OfInt job = Arrays.stream(numbers.split(" ")).mapToInt(Integer::parseInt).iterator();
        Recorder.begin(job);
        byte[] printed = ends(runJob(main, input)), trace = Recorder.finish();
        results.writeBytes("malpan-result\n");
        results.writeInt(Recorder.status == null ? 0 : Recorder.status);
        results.writeInt(printed.length);
        results.writeInt(trace.length);
        results.write(printed);
        results.write(trace);
        results.flush();
    }

    public static void main(String[] arguments) throws Exception {
        loader = new Loader(Paths.get(arguments[0]));
        DataInputStream jobs = new DataInputStream(System.in);
        DataOutputStream results = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        try {
            results.writeBytes("malpan-result\n");
            results.flush();
            while (true) serve(arguments[1], jobs, results);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
