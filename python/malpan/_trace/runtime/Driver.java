package malpan;

import java.io.*;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Runs the jobs of a Java program in one machine, as driver.py does for the other languages. */
public final class Driver {
    private static final int KEPT_BYTES = 4000;
    private static Loader loader;

    private static void runMain(String name) {
        try {
            loader.reset(name);
            Method main = loader.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (Throwable error) {
            if (Recorder.status == null) Recorder.status = Recorder.FAILED;
        }
    }

    private static byte[] runJob(String main, int seconds, byte[] input) throws Exception {
        for (String name : System.getenv("MALPAN_INPUTS").split("\n")) if (!name.isEmpty()) Files.write(Paths.get(name), input);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input));
        System.setOut(new PrintStream(printed, false, "UTF-8"));
        ThreadGroup threads = new ThreadGroup("job");
        new Thread(threads, () -> runMain(main)).start();
        long deadline = System.nanoTime() + seconds * 1_000_000_000L;
        for (Thread[] running = new Thread[1]; threads.enumerate(running) > 0; running[0].join(100)) {
            if (System.nanoTime() > deadline) Runtime.getRuntime().halt(Recorder.FAILED);
        }
        System.out.flush();
        Path file = Paths.get(System.getenv("MALPAN_OUTPUT"));
        return Files.isRegularFile(file) ? Files.readAllBytes(file) : printed.toByteArray();
    }

    private static byte[] ends(byte[] printed) {
        if (printed.length <= 2 * KEPT_BYTES) return printed;
        return ByteBuffer.allocate(2 * KEPT_BYTES).put(printed, 0, KEPT_BYTES).put(printed, printed.length - KEPT_BYTES, KEPT_BYTES).array();
    }

    public static void main(String[] arguments) throws Exception {
        loader = new Loader(Paths.get(arguments[0]));
        String path = System.getenv("MALPAN_JOBS");
        String[] fields = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8).split("\0", -1);
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        try (OutputStream results = new FileOutputStream(path + ".results")) {
            for (int first = 0; first + 2 < fields.length; first += 3) {
                PrimitiveIterator.OfInt job = Arrays.stream(fields[first].split(" ")).mapToInt(Integer::parseInt).iterator();
                int seconds = job.next();
                Recorder.begin(job);
                byte[] printed = ends(runJob(arguments[1], seconds, fields[first + 1].getBytes(StandardCharsets.UTF_8)));
                byte[] trace = Recorder.finish();
                ByteBuffer result = ByteBuffer.allocate(12 + printed.length + trace.length).order(ByteOrder.nativeOrder());
                result.putInt(Recorder.status == null ? 0 : Recorder.status).putInt(printed.length).putInt(trace.length);
                results.write(result.put(printed).put(trace).array());
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
