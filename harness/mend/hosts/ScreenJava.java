package sharkcheck;

import java.io.*;
import java.lang.reflect.Method;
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
  }

  private static final class Exited extends Error {}

  /** Stands in for System.exit. */
  public static void exit(int status) {
    throw status == 0 ? new Exited() : new Error();
  }

  private static char mark(String mainClass, String[] board) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    byte[] text = board[2].replace(',', '\n').getBytes();
    System.setIn(new ByteArrayInputStream(text));
    // For a program that opens a file.
    input.seek(0);
    input.write(text);
    System.setOut(new PrintStream(output));
    fuel = STEPS_A_BITE * (Integer.parseInt(board[1]) + 1);
    try {
      Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (Exception | Error thrown) {
      if (!(thrown.getCause() instanceof Exited)) return fuel < 0 ? '!' : '-';
    }
    Matcher answer = LAST_NUMBER.matcher(output.toString());
    return answer.find() && answer.group(1).equals(board[0]) ? '+' : '-';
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
