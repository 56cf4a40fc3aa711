package sharkcheck;

import java.io.*;
import java.util.*;
import java.util.regex.*;

/**
 * Screens the candidates in a Java program, as screen.h describes.
 * Usage: ScreenJava CLASS_FOLDER MAIN_CLASS
 */
public final class ScreenJava extends JavaHost {
  private static final int STEPS_A_BITE = 20000;
  private static final Pattern LAST_NUMBER = Pattern.compile("(-?\\d+)\\s*$");
  private static RandomAccessFile input;
  private static byte[] board;

  /** The candidate that is switched on. */
  public static int pick;
  /** The program counts it down in every loop and branch, and throws once it is negative. */
  public static int fuel;

  @Override
  Class<?> renewed(String mainClass) throws Exception {
    return new Loader() {
      @Override
      public InputStream getResourceAsStream(String name) {
        return new ByteArrayInputStream(board);
      }
    }.loadClass(mainClass);
  }

  @Override
  void callMain(Class<?> type) throws Exception {
    System.setErr(new PrintStream(new ByteArrayOutputStream()));
    super.callMain(type);
    // A program that wants a deep stack does its work on a thread of its own.
    Thread[] threads = new Thread[8];
    for (int at = Thread.enumerate(threads) - 1; at >= 0; at--) {
      if (threads[at] != Thread.currentThread() && !threads[at].isDaemon()) threads[at].join();
    }
  }

  private char mark(String mainClass, String[] job) throws Exception {
    board = job[2].replace(',', '\n').getBytes();
    // For a program that opens a file.
    input.seek(0);
    input.write(board);
    fuel = STEPS_A_BITE * (Integer.parseInt(job[1]) + 1);
    try {
      Matcher answer = LAST_NUMBER.matcher(new String(runMain(mainClass, board)));
      return answer.find() && answer.group(1).equals(job[0]) ? '+' : '-';
    } catch (Exception | Error thrown) {
      return fuel < 0 ? '!' : '-';
    }
  }

  public static void main(String[] arguments) throws Exception {
    survivesFailure = true;
    ScreenJava host = new ScreenJava();
    host.readClasses(new File(arguments[0]), "");
    PrintStream marks = System.out;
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
        char mark = host.mark(arguments[1], boards.get(index));
        line.append(mark);
        left -= mark == '+' ? 0 : mark == '-' ? 1 : 4;
      }
      marks.println(line);
    }
    Runtime.getRuntime().halt(0);
  }
}
