package malpan;

import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;

/**
 * Runs a program on many inputs in one machine, with its classes loaded afresh for each. For each input it writes
 * a line: the milliseconds, a space, and the answer. It ends at a run that fails, is slow, or prints anything else.
 */
public final class PersistentMode {
    private static final long MOST_MILLISECONDS = 1000;
    private static volatile boolean hasFailed;

    private static void runMain(URL built, String name) {
        try {
            ClassLoader loader = new URLClassLoader(new URL[] {built}, ClassLoader.getSystemClassLoader().getParent());
            Method main = loader.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (Throwable error) {
            hasFailed = true;
        }
    }

    /** Returns null if the run gave no plain answer in time. */
    private static String run(URL built, String name, String input) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8))));
        System.setOut(new PrintStream(printed, false, "UTF-8"));
        ThreadGroup threads = new ThreadGroup("run");
        Thread thread = new Thread(threads, () -> runMain(built, name));
        long began = System.nanoTime();
        thread.start();
        thread.join(MOST_MILLISECONDS);
        String answer = printed.toString("UTF-8").replaceFirst("\\s+$", "");
        if (hasFailed || threads.activeCount() > 0 || !answer.matches("[0-9]+")) return null;
        return (System.nanoTime() - began) / 1_000_000 + " " + answer + "\n";
    }

    public static void main(String[] arguments) throws Exception {
        URL built = Paths.get(arguments[0]).toUri().toURL();
        String path = System.getenv("MALPAN_CASES");
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> hasFailed = true);
        try (OutputStream results = new FileOutputStream(path + ".results")) {
            for (String input : new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8).split("\0")) {
                String line = run(built, arguments[1], input);
                if (line == null) break;
                results.write(line.getBytes(StandardCharsets.UTF_8));
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
