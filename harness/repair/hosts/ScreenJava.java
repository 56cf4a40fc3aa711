package sharkcheck;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.util.*;
import java.util.regex.*;

/**
 * Screens the candidates in a Java program, as screen.h describes, with a fresh class loader for
 * each board. Usage: ScreenJava CLASS_FOLDER MAIN_CLASS
 */
public final class ScreenJava {
  private static final int STEPS_A_BITE = 20000;
  private static final Pattern LAST_NUMBER = Pattern.compile("(-?\\d+)\\s*$");
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static RandomAccessFile input;
  private static byte[] board;
  private static ByteArrayInputStream in;

  /** The candidate that is switched on. */
  public static int pick;
  /** The program counts it down in every loop and branch, and throws once it is negative. */
  public static int fuel;

  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      return new ByteArrayInputStream(board);
    }
  }

  private static final class Exited extends Error {}

  /** Stands in for System.exit. */
  public static void exit(int status) {
    throw status == 0 ? new Exited() : new Error();
  }

  /** Stands in for IO.readln, which would keep to the first board's stream. */
  public static String readln() {
    StringBuilder line = new StringBuilder();
    for (int next; (next = in.read()) != '\n'; line.append((char) next)) {
      if (next < 0) return null;
    }
    return line.toString();
  }

  /** Since Java 25, main may lack the arguments, "public" and "static". */
  private static void callMain(Class<?> type) throws Exception {
    Method main;
    try {
      main = type.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException absent) {
      main = type.getDeclaredMethod("main");
    }
    main.setAccessible(true);
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
    // A program that wants a deep stack does its work on a thread of its own.
    Thread[] threads = new Thread[8];
    for (int at = Thread.enumerate(threads) - 1; at >= 0; at--) {
      if (threads[at] != Thread.currentThread() && !threads[at].isDaemon()) threads[at].join();
    }
  }

  private static char mark(String mainClass, String[] job) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    board = job[2].replace(',', '\n').getBytes();
    in = new ByteArrayInputStream(board);
    System.setIn(in);
    // For a program that opens a file.
    input.seek(0);
    input.write(board);
    System.setOut(new PrintStream(output));
    fuel = STEPS_A_BITE * (Integer.parseInt(job[1]) + 1);
    try {
      callMain(new Loader().loadClass(mainClass));
    } catch (Exception | Error thrown) {
      if (!(thrown.getCause() instanceof Exited)) return fuel < 0 ? '!' : '-';
    }
    Matcher answer = LAST_NUMBER.matcher(output.toString());
    return answer.find() && answer.group(1).equals(job[0]) ? '+' : '-';
  }

  private static void readClasses(File folder, String prefix) throws IOException {
    for (File file : folder.listFiles()) {
      String name = prefix + file.getName();
      if (file.isDirectory()) readClasses(file, name + ".");
      else classes.put(name.replaceFirst("\\.class$", ""), Files.readAllBytes(file.toPath()));
    }
  }

  public static void main(String[] arguments) throws Exception {
    readClasses(new File(arguments[0]), "");
    PrintStream marks = System.out;
    System.setErr(new PrintStream(new ByteArrayOutputStream()));
    BufferedReader job = new BufferedReader(new InputStreamReader(System.in));
    int missesAllowed = Integer.parseInt(job.readLine());
    String[] picks = job.readLine().split(" ");
    List<String[]> boards = new ArrayList<>();
    for (String line; (line = job.readLine()) != null; ) boards.add(line.split(" ", 3));
    input = new RandomAccessFile("/proc/self/fd/0", "rw");
    input.setLength(0);
    for (String each : picks) {
      pick = Integer.parseInt(each);
      StringBuilder line = new StringBuilder("=");
      for (int index = 0, left = missesAllowed; index < boards.size() && left > 0; index++) {
        char mark = mark(arguments[1], boards.get(index));
        line.append(mark);
        left -= mark == '+' ? 0 : mark == '-' ? 1 : 4;
      }
      marks.println(line);
    }
    Runtime.getRuntime().halt(0);
  }
}
