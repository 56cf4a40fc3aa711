package sharkcheck;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a program and reports its variables, as tracers.h describes. TracingLoader puts the calls of
 * the public methods into the program.
 *
 * <p>Usage: JavaTracer MOST_LINES MOST_ITEMS FOLDER_OF_CLASSES MAIN_CLASS
 */
public final class JavaTracer {
  private static final class Frame {
    final Thread thread = Thread.currentThread();
    final TracedObject variables = new TracedObject(null);
    int line;
  }

  /** Stops a method of the program's that reading a value would run, before its first step. */
  static final class OwnCode extends RuntimeException {
    private static final long serialVersionUID = 1;

    OwnCode() {
      super(null, null, false, false);
    }
  }

  /** Set before each step that can write to an object or a static field. */
  public static boolean mayHaveChanged;

  private static final TracedObject globals = new TracedObject(null);
  private static final List<Field> statics = new ArrayList<>();
  private static final List<String> staticNames = new ArrayList<>();
  private static final List<Frame> frames = new ArrayList<>();
  private static final Map<String, String[]> splitNames = new IdentityHashMap<>();
  private static final StringBuilder unwritten = new StringBuilder();
  private static OutputStream trace;
  private static int linesLeft;
  /** Held back until the exception is caught, so that a fatal one is shown where it arose. */
  private static int unwound;
  private static boolean isReporting;

  public static void main(String[] arguments) throws Throwable {
    linesLeft = Integer.parseInt(arguments[0]);
    TracedObject.setMostItems(Integer.parseInt(arguments[1]));
    trace = new FileOutputStream(System.getenv("SHARKCHECK_TRACE"));
    try {
      new JavaHost().callMain(new TracingLoader(arguments[2]).loadClass(arguments[3]));
    } catch (InvocationTargetException error) {
      throw error.getCause();
    }
  }

  /** `line` is 0 for a field that no line sets at first. */
  public static synchronized void addStatic(Class<?> owner, String name, int line)
      throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    if (isReporting) return;
    reportChanges();
    statics.add(field);
    while (staticNames.contains(name)) name += "'";
    staticNames.add(name);
    if (line != 0) send("L " + line);
    mayHaveChanged = true;
    reportChanges();
    if (line != 0 && !frames.isEmpty()) send("L " + innermost().line);
  }

  public static synchronized void enter(String method, int line, String names, Object[] values) {
    if (isReporting) throw new OwnCode();
    reportChanges();
    frames.add(new Frame());
    send("C " + innermost().variables.id + " " + method);
    startLine(line);
    report(names, values);
  }

  public static synchronized void line(int line, String names, Object[] values) {
    if (!isFollowed()) return;
    report(names, values);
    startLine(line);
  }

  public static synchronized void leave(Object result, String names, Object[] values) {
    if (!isFollowed()) return;
    report(names, values);
    isReporting = true;
    send("R " + TracedObject.spell(result));
    isReporting = false;
    flush();
    frames.remove(frames.size() - 1);
    mayHaveChanged = true;
  }

  public static synchronized void unwind(Throwable error) {
    if (!isFollowed()) return;
    if (unwound == 0) reportChanges();
    frames.remove(frames.size() - 1);
    unwound++;
    if (!isFollowed()) send("X " + describe(error).replaceAll("\\s+", " "));
    flush();
  }

  private static String describe(Throwable error) {
    isReporting = true;
    try {
      return error.toString();
    } catch (OwnCode refused) {
      return error.getClass().getName();
    } finally {
      isReporting = false;
    }
  }

  private static Frame innermost() {
    return frames.get(frames.size() - 1);
  }

  /** Of several threads, the one that last called a method is followed. */
  private static boolean isFollowed() {
    return !isReporting && !frames.isEmpty() && innermost().thread == Thread.currentThread();
  }

  private static void report(String names, Object[] values) {
    reportChanges();
    String[] keys = splitNames.get(names);
    if (keys == null) splitNames.put(names, keys = names.split(" "));
    isReporting = true;
    innermost().variables.update(keys, values);
    isReporting = false;
  }

  /** Of all that the innermost frame can have written to. */
  private static void reportChanges() {
    for (; unwound > 0; unwound--) send("R _");
    if (!mayHaveChanged) return;
    isReporting = true;
    TracedObject.startVisit();
    globals.refresh(staticNames.toArray(new String[0]), TracedObject.valuesOf(statics, null));
    if (!frames.isEmpty()) innermost().variables.refreshParts();
    isReporting = mayHaveChanged = false;
  }

  private static void startLine(int line) {
    innermost().line = line;
    send("L " + line);
    if (--linesLeft == 0) send("T");
    flush();
    if (linesLeft == 0) Runtime.getRuntime().halt(0);
  }

  static void send(String event) {
    unwritten.append(event).append('\n');
  }

  private static void flush() {
    try {
      trace.write(unwritten.toString().getBytes(StandardCharsets.UTF_8));
      unwritten.setLength(0);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
