package sharkcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Prints what the harness must know about a compiled Java or Kotlin program, as NAME=VALUE lines.
 * A class loader opens only a resource that it has found, so the classes are also changed to ask
 * for RESOURCE, whichever one they name. Usage: JavaSurvey CLASS_FOLDER RESOURCE
 */
public final class JavaSurvey implements Opcodes {
  private static final String CLASSIC_MAIN = "([Ljava/lang/String;)V";
  private static final String FILE_CALL =
      "java/io/(File(InputStream|OutputStream|Reader|Writer)?|RandomAccessFile)[.]<init>"
          + "|java/nio/file/(Paths[.]get|Path[.]of)";
  private static final String RESOURCE_CALL = "java/lang/Class.*[.]get(System)?Resource(AsStream)?";

  private static String mainClass = "", sourceFile = "";
  private static int mainRank = Integer.MIN_VALUE;
  private static boolean hasClassicMain, opensFiles;

  /** A classic main ranks highest, then the judge's class, the public class, and the first. */
  private static void noteMain(ClassNode type, MethodNode main) {
    boolean isClassic = (main.access & ACC_STATIC) != 0 && main.desc.equals(CLASSIC_MAIN);
    if (!isClassic && !main.desc.equals(CLASSIC_MAIN) && !main.desc.equals("()V")) return;
    int line = 0;
    for (AbstractInsnNode instruction : main.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) line = ((LineNumberNode) instruction).line;
    }
    boolean isJudges = type.name.matches("(.*/)?Main(Kt)?");
    boolean isPublic = (type.access & ACC_PUBLIC) != 0 && !type.name.contains("$");
    int rank = (((isClassic ? 4 : 0) + (isJudges ? 2 : 0) + (isPublic ? 1 : 0)) << 16) - line;
    if (rank <= mainRank) return;
    mainRank = rank;
    mainClass = type.name.replace('/', '.');
    hasClassicMain = isClassic;
    sourceFile = type.sourceFile;
  }

  /** Returns whether it changed the method. */
  private static boolean noteFiles(MethodNode method, String resource) {
    boolean namesStream = false, changed = false;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LdcInsnNode) {
        namesStream |= ((LdcInsnNode) instruction).cst.toString().startsWith("/dev/std");
      }
      if (!(instruction instanceof MethodInsnNode)) continue;
      MethodInsnNode call = (MethodInsnNode) instruction;
      String member = call.owner + "." + call.name;
      if (member.matches(FILE_CALL)) {
        opensFiles |= !namesStream && !call.desc.startsWith("(Ljava/io/FileDescriptor;");
        namesStream = false;
      } else if (member.matches(RESOURCE_CALL)) {
        method.instructions.insertBefore(call, new InsnNode(POP));
        method.instructions.insertBefore(call, new LdcInsnNode(resource));
        opensFiles = changed = true;
      }
    }
    return changed;
  }

  public static void main(String[] arguments) throws IOException {
    for (Path file : Files.walk(Paths.get(arguments[0])).sorted().toArray(Path[]::new)) {
      if (!file.toString().endsWith(".class")) continue;
      HostedClass hosted = new HostedClass(file, 0);
      for (MethodNode method : hosted.tree.methods) {
        if (method.name.equals("main")) noteMain(hosted.tree, method);
        if (noteFiles(method, arguments[1])) Files.write(file, hosted.bytes());
      }
    }
    System.out.println("main=" + mainClass);
    System.out.println("file=" + sourceFile);
    if (hasClassicMain) System.out.println("classic=yes");
    if (opensFiles) System.out.println("opens=yes");
  }
}
