package sharkcheck;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * The host of a Java program's copy, which only gives leads, and so need not be strict. Its classes
 * are loaded once, so that they stay compiled, and their static fields are set up again for each
 * board. Usage: JavaCopyHost CLASS_FOLDER MAIN_CLASS fast|probed
 */
public final class JavaCopyHost extends JavaHost implements Opcodes {
  private static final String RESET = "sharkcheck$reset";
  /** In the order in which the classes were initialized. */
  private static final List<Method> resets = new ArrayList<>();

  private final ClassLoader loader = new Loader();
  private final JavaProbe probe;

  private JavaCopyHost(JavaProbe probe) {
    this.probe = probe;
  }

  /** Each class with static fields calls this, once it is initialized. */
  public static void register(Class<?> type) throws NoSuchMethodException {
    Method reset = type.getDeclaredMethod(RESET);
    reset.setAccessible(true);
    resets.add(reset);
  }

  private static int zeroOf(String descriptor) {
    int sort = Type.getType(descriptor).getSort();
    if (sort >= Type.ARRAY) return ACONST_NULL;
    if (sort == Type.LONG) return LCONST_0;
    return sort == Type.DOUBLE ? DCONST_0 : sort == Type.FLOAT ? FCONST_0 : ICONST_0;
  }

  /** Turns the class's initializer into a method that can be called again. */
  private static void addReset(ClassNode type) {
    InsnList clearing = new InsnList();
    for (FieldNode field : type.fields) {
      if ((field.access & ACC_STATIC) == 0 || field.value != null) continue;
      field.access &= ~ACC_FINAL;
      clearing.add(new InsnNode(zeroOf(field.desc)));
      clearing.add(new FieldInsnNode(PUTSTATIC, type.name, field.name, field.desc));
    }
    MethodNode reset = new MethodNode(ACC_STATIC, RESET, "()V", null, null);
    reset.visitInsn(RETURN);
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>")) reset = method;
    }
    type.methods.remove(reset);
    reset.name = RESET;
    reset.instructions.insert(clearing);

    MethodNode first = new MethodNode(ACC_STATIC, "<clinit>", "()V", null, null);
    first.visitMethodInsn(INVOKESTATIC, type.name, RESET, "()V", false);
    first.visitLdcInsn(Type.getObjectType(type.name));
    first.visitMethodInsn(
        INVOKESTATIC, "sharkcheck/JavaCopyHost", "register", "(Ljava/lang/Class;)V", false);
    first.visitInsn(RETURN);
    type.methods.add(reset);
    type.methods.add(first);
  }

  @Override
  void rewrite(ClassNode type) {
    if (probe != null) type.methods.forEach(probe::instrument);
    if ((type.access & (ACC_ENUM | ACC_INTERFACE | ACC_SYNTHETIC)) == 0) addReset(type);
  }

  @Override
  Class<?> renewed(String mainClass) throws Exception {
    for (Method reset : resets.toArray(new Method[0])) reset.invoke(null);
    return loader.loadClass(mainClass);
  }

  @Override
  byte[] runBoard(String mainClass, byte[] board) {
    try {
      return super.runBoard(mainClass, board);
    } catch (Exception | StackOverflowError failure) {
      return new byte[0]; // A lead, which need not cost a new host.
    } finally {
      if (probe != null) probe.endBoard();
    }
  }

  public static void main(String[] arguments) throws Exception {
    new JavaCopyHost(arguments[2].equals("probed") ? new JavaProbe() : null).serve(arguments);
  }
}
