package sharkcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** One class of the program, read from its class file so that it can be inspected and changed. */
final class HostedClass {
  /** Members that reach state which a fresh class loader does not renew, by how they start. */
  private static final List<String> LASTING =
      Arrays.asList(
          "java/lang/Thread", "java/lang/Runtime.", "java/lang/Process", "java/lang/ClassLoader",
          "java/lang/Class.forName", "java/lang/reflect/Field", "java/lang/reflect/Method",
          "java/lang/System.setProp", "java/lang/System.getProperties", "java/lang/System.clearProp",
          "java/lang/System.console", "java/lang/System.setSecurity", "java/io/FileDescriptor",
          "java/io/FileOutputStream", "java/io/FileWriter", "java/util/Locale.setDefault",
          "java/util/TimeZone.setDefault", "java/util/Timer", "java/util/concurrent/Exec",
          "java/util/concurrent/ForkJoin", "java/util/concurrent/Completable",
          "java/util/concurrent/ThreadPool", "java/util/concurrent/Scheduled", "java/util/logging",
          "java/util/prefs", "java/net", "javax/", "sun/", "jdk/", "kotlin/concurrent/Thread",
          "kotlin/concurrent/Timer", "kotlinx/");
  /** Members for which JavaHost has a stand-in of the same name. */
  private static final List<String> REPLACED =
      Arrays.asList("java/lang/System.exit", "java/lang/IO.readln");

  private static final int MAJOR_VERSION_AT = 7;

  final ClassNode tree = new ClassNode();
  /** Something that it uses and the host cannot reset, or null. useStandIns() finds it. */
  String lasting;

  /** `flags` are those of ClassReader.accept(). */
  HostedClass(Path path, int flags) throws IOException {
    // ASM refuses a class from a JDK that is newer than itself, though it can read it.
    byte[] file = Files.readAllBytes(path);
    byte version = file[MAJOR_VERSION_AT];
    file[MAJOR_VERSION_AT] = Opcodes.V1_8;
    ClassReader reader = new ClassReader(file);
    file[MAJOR_VERSION_AT] = version;
    reader.accept(tree, flags);
  }

  byte[] bytes() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    tree.accept(writer);
    return writer.toByteArray();
  }

  void useStandIns() {
    for (MethodNode method : tree.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof FieldInsnNode) {
          FieldInsnNode field = (FieldInsnNode) instruction;
          field.owner = ownerOf(field.owner, field.name);
        } else if (instruction instanceof MethodInsnNode) {
          MethodInsnNode call = (MethodInsnNode) instruction;
          call.owner = ownerOf(call.owner, call.name);
        } else if (instruction instanceof InvokeDynamicInsnNode) {
          Arrays.asList(((InvokeDynamicInsnNode) instruction).bsmArgs).replaceAll(this::standIn);
        }
      }
    }
  }

  /** For a method reference, such as System::exit. */
  private Object standIn(Object constant) {
    if (!(constant instanceof Handle)) return constant;
    Handle old = (Handle) constant;
    String owner = ownerOf(old.getOwner(), old.getName());
    return new Handle(old.getTag(), owner, old.getName(), old.getDesc(), old.isInterface());
  }

  /** The class that is to supply this member in the host. Notes a member that lasts. */
  private String ownerOf(String owner, String name) {
    String member = owner + "." + name;
    for (String start : LASTING) {
      if (member.startsWith(start)) lasting = member.replace('/', '.');
    }
    return REPLACED.contains(member) ? "sharkcheck/JavaHost" : owner;
  }
}
