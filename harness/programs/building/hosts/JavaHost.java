package sharkcheck;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.tree.ClassNode;

/**
 * The warm host of a Java or Kotlin program: a fresh class loader for each board. It speaks the
 * protocol of protocol.h. Usage: JavaHost CLASS_FOLDER MAIN_CLASS
 */
public class JavaHost {
  private static final String EXCHANGE_FILE = "/proc/self/fd/3";
  private static final String ORDER_PIPE = "/proc/self/fd/4", ANSWER_PIPE = "/proc/self/fd/5";
  private static final int BOARD_BYTES = 71, KEPT_OUTPUT = 124, MOST_BOARDS = 4096;
  private static final int DONE_AT = 4, BOARDS_AT = 64;
  private static final int OUTPUTS_AT = BOARDS_AT + MOST_BOARDS * BOARD_BYTES;

  private static final Map<String, byte[]> classes = new HashMap<>();
  private static final PrintStream errors = System.err;
  private static final FileChannel realOutput =
      new FileOutputStream(FileDescriptor.out).getChannel();
  private static ByteArrayOutputStream output;
  private static OutputStream buffer;
  private static BufferedReader lines;
  /** What had been printed when the program called System.exit, or null. */
  private static byte[] outputAtExit;
  /** Something that the program uses and the host cannot reset, or null. */
  private static String lasting;
  /** An exit with a failure gives no output, and does not end the host. */
  static boolean survivesFailure;

  static class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** Stands in for System.exit. Nothing that the program does afterwards counts. */
  public static void exit(int status) {
    if (outputAtExit == null) {
      require(status == 0 || survivesFailure);
      outputAtExit = status == 0 ? output.toByteArray() : new byte[0];
    }
    throw new Error("System.exit");
  }

  /** Stands in for IO.readln, which would keep its reader from one board to the next. */
  public static String readln() throws IOException {
    if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    return lines.readLine();
  }

  public static String readln(String prompt) throws IOException {
    System.out.print(prompt);
    return readln();
  }

  private static void require(boolean condition) {
    if (!condition) Runtime.getRuntime().halt(1);
  }

  /**
   * Since Java 25, main may lack the arguments, "public" and "static". Whether this runtime takes
   * that does not depend on the board, so the first fresh process finds it out.
   */
  void callMain(Class<?> type) throws Exception {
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
  }

  /** Changes one of the program's classes before it is loaded. */
  void rewrite(ClassNode type) {}

  /** The main class, with no trace of earlier boards. */
  Class<?> renewed(String mainClass) throws Exception {
    return new Loader().loadClass(mainClass);
  }

  void readClasses(File folder, String prefix) throws IOException {
    for (File file : folder.listFiles()) {
      String name = prefix + file.getName();
      if (file.isDirectory()) {
        readClasses(file, name + ".");
      } else if (name.endsWith(".class")) {
        HostedClass hosted = new HostedClass(file.toPath(), 0);
        hosted.useStandIns();
        if (hosted.lasting != null) lasting = hosted.lasting;
        rewrite(hosted.tree);
        classes.put(name.substring(0, name.length() - ".class".length()), hosted.bytes());
      }
    }
  }

  /** Gives what the program printed. */
  final byte[] runMain(String mainClass, byte[] board) throws Exception {
    output = new ByteArrayOutputStream();
    outputAtExit = null;
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(board), BOARD_BYTES));
    lines = null;
    // As with the real one, nothing flushes it at the end.
    buffer = new BufferedOutputStream(output, 128);
    System.setOut(new PrintStream(buffer, true));
    System.setErr(errors);
    try {
      callMain(renewed(mainClass));
    } catch (InvocationTargetException | Error thrown) {
      if (outputAtExit == null) throw thrown;
    }
    return outputAtExit != null ? outputAtExit : output.toByteArray();
  }

  byte[] runBoard(String mainClass, byte[] board) throws Exception {
    byte[] printed = runMain(mainClass, board);
    // What stays in the buffer depends on the JDK, and /dev/stdout goes past it.
    int flushed = output.size();
    buffer.flush();
    require(output.size() == flushed && realOutput.size() == 0);
    return printed;
  }

  private void runBatch(String mainClass, ByteBuffer exchange, RandomAccessFile input)
      throws Exception {
    byte[] board = new byte[BOARD_BYTES];
    for (int index = 0, count = exchange.getInt(0); index < count; index++) {
      exchange.position(BOARDS_AT + index * BOARD_BYTES);
      exchange.get(board);
      // For a program that opens /dev/stdin.
      input.seek(0);
      input.write(board);
      byte[] printed = runBoard(mainClass, board);
      int kept = Math.min(printed.length, KEPT_OUTPUT);
      exchange.position(OUTPUTS_AT + index * (4 + KEPT_OUTPUT));
      exchange.putInt(printed.length).put(printed, printed.length - kept, kept);
      exchange.putInt(DONE_AT, index + 1);
    }
  }

  public static void main(String[] arguments) throws Exception {
    new JavaHost().serve(arguments);
  }

  void serve(String[] arguments) throws Exception {
    try (InputStream orders = new FileInputStream(ORDER_PIPE);
        OutputStream answers = new FileOutputStream(ANSWER_PIPE);
        RandomAccessFile input = new RandomAccessFile("/proc/self/fd/0", "rw");
        FileChannel file = new RandomAccessFile(EXCHANGE_FILE, "rw").getChannel()) {
      readClasses(new File(arguments[0]), "");
      if (lasting != null) {
        answers.write(("the program uses " + lasting).getBytes("UTF-8"));
        return;
      }
      ByteBuffer exchange =
          file.map(FileChannel.MapMode.READ_WRITE, 0, file.size()).order(ByteOrder.nativeOrder());
      for (answers.write('.'); orders.read() >= 0; answers.write('.')) {
        runBatch(arguments[1], exchange, input);
      }
    }
  }
}
