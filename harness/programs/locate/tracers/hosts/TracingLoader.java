package sharkcheck;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

/** Loads the program's classes with calls to JavaTracer added. */
final class TracingLoader extends ClassLoader implements Opcodes {
  private static final String TRACER = "sharkcheck/JavaTracer";
  private static final String VARIABLES = "Ljava/lang/String;[Ljava/lang/Object;";

  private final String folder;

  TracingLoader(String folder) {
    this.folder = folder;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) return loaded;
    File file = new File(folder, name.replace('.', '/') + ".class");
    if (!file.exists()) return super.loadClass(name, resolve);
    try {
      byte[] bytes = instrumented(new HostedClass(file.toPath(), ClassReader.EXPAND_FRAMES));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
  }

  private static byte[] instrumented(HostedClass hosted) {
    ClassNode type = hosted.tree;
    MethodNode initializer = null;
    for (MethodNode method : type.methods) {
      boolean isUsers = (method.access & ACC_SYNTHETIC) == 0 || method.name.startsWith("lambda$");
      if (method.name.equals("<clinit>")) {
        initializer = method;
      } else if (isUsers && method.instructions.size() > 0) {
        instrument(method);
      }
    }
    if (initializer == null) {
      initializer = new MethodNode(ACC_STATIC, "<clinit>", "()V", null, null);
      initializer.instructions.add(new InsnNode(RETURN));
      type.methods.add(initializer);
    }
    announceStatics(type, initializer);
    return hosted.bytes();
  }

  /** Each static field is reported once the class is ready, at the line that first set it. */
  private static void announceStatics(ClassNode type, MethodNode initializer) {
    InsnList calls = new InsnList();
    for (FieldNode field : type.fields) {
      if ((field.access & (ACC_STATIC | ACC_SYNTHETIC | ACC_ENUM)) != ACC_STATIC) continue;
      calls.add(new LdcInsnNode(Type.getObjectType(type.name)));
      calls.add(new LdcInsnNode(field.name));
      calls.add(new LdcInsnNode(lineThatSets(field, initializer)));
      calls.add(call("addStatic", "Ljava/lang/Class;Ljava/lang/String;I"));
    }
    AbstractInsnNode end = initializer.instructions.getLast();
    while (end != null && end.getOpcode() != RETURN) end = end.getPrevious();
    if (end != null) initializer.instructions.insertBefore(end, calls);
  }

  private static int lineThatSets(FieldNode field, MethodNode initializer) {
    int line = 0;
    for (AbstractInsnNode step : initializer.instructions) {
      if (step instanceof LineNumberNode) line = ((LineNumberNode) step).line;
      if (step.getOpcode() == PUTSTATIC && ((FieldInsnNode) step).name.equals(field.name)) {
        return line;
      }
    }
    return 0;
  }

  /** The index of the first step at which `this` may be used. */
  private static int startOf(MethodNode method, AbstractInsnNode[] steps) {
    if (!method.name.equals("<init>")) return 0;
    int unfinished = 1;
    int at = 0;
    while (unfinished > 0) {
      AbstractInsnNode step = steps[at++];
      if (step.getOpcode() == NEW) unfinished++;
      if (step instanceof MethodInsnNode && ((MethodInsnNode) step).name.equals("<init>")) {
        unfinished--;
      }
    }
    return at;
  }

  private static void instrument(MethodNode method) {
    AbstractInsnNode[] steps = method.instructions.toArray();
    int start = startOf(method, steps);
    List<LocalVariableNode> live = new ArrayList<>();
    LabelNode body = new LabelNode();
    int firstLine = 0;
    int pendingLine = 0;
    boolean hasEntered = false;
    for (int at = 0; at < steps.length; at++) {
      AbstractInsnNode step = steps[at];
      if (step instanceof LabelNode) updateScope(method, (LabelNode) step, live);
      if (step instanceof LineNumberNode) pendingLine = ((LineNumberNode) step).line;
      if (firstLine == 0) firstLine = pendingLine;
      // The verifier knows an unfinished object by the label before its NEW, which must stay there.
      if (at < start || step.getOpcode() < 0 || step.getOpcode() == NEW) continue;
      if (!hasEntered) {
        // The first line may be the head of a loop, so this goes before its label.
        method.instructions.insertBefore(steps[start], entry(method, firstLine, live, body));
        hasEntered = true;
      }
      method.instructions.insertBefore(step, hooksBefore(step, pendingLine, method, live));
      pendingLine = 0;
    }
    addUnwinding(method, body);
  }

  private static void updateScope(MethodNode method, LabelNode at, List<LocalVariableNode> live) {
    for (LocalVariableNode variable : method.localVariables) {
      if (variable.start == at) live.add(variable);
      if (variable.end == at) live.remove(variable);
    }
  }

  private static InsnList entry(
      MethodNode method, int line, List<LocalVariableNode> arguments, LabelNode body) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(method.name));
    code.add(new LdcInsnNode(line));
    code.add(variables(arguments));
    code.add(call("enter", "Ljava/lang/String;I" + VARIABLES));
    code.add(body);
    return code;
  }

  private static InsnList hooksBefore(
      AbstractInsnNode step, int line, MethodNode method, List<LocalVariableNode> live) {
    InsnList code = new InsnList();
    int opcode = step.getOpcode();
    if (line != 0) {
      code.add(new LdcInsnNode(line));
      code.add(variables(live));
      code.add(call("line", "I" + VARIABLES));
    }
    if (opcode >= IRETURN && opcode <= RETURN) {
      Type result = Type.getReturnType(method.desc);
      code.add(new InsnNode(opcode == RETURN ? ACONST_NULL : result.getSize() == 2 ? DUP2 : DUP));
      box(result, code);
      code.add(variables(live));
      code.add(call("leave", "Ljava/lang/Object;" + VARIABLES));
    } else if ((opcode >= IASTORE && opcode <= SASTORE)
        || opcode == PUTFIELD
        || opcode == PUTSTATIC
        || step instanceof MethodInsnNode) {
      code.add(new InsnNode(ICONST_1));
      code.add(new FieldInsnNode(PUTSTATIC, TRACER, "mayHaveChanged", "Z"));
    }
    return code;
  }

  /** Catches whatever leaves the method, tells the tracer, and throws it on. */
  private static void addUnwinding(MethodNode method, LabelNode body) {
    LabelNode handler = new LabelNode();
    InsnList code = method.instructions;
    code.add(handler);
    code.add(new FrameNode(F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    code.add(new InsnNode(DUP));
    code.add(call("unwind", "Ljava/lang/Throwable;"));
    code.add(new InsnNode(ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(body, handler, handler, null));
  }

  /** Pushes their names, with spaces between, and an array of their values. */
  private static InsnList variables(List<LocalVariableNode> live) {
    InsnList code = new InsnList();
    List<String> names = new ArrayList<>();
    code.add(new LdcInsnNode(live.size()));
    code.add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
    for (LocalVariableNode variable : live) {
      Type type = Type.getType(variable.desc);
      code.add(new InsnNode(DUP));
      code.add(new LdcInsnNode(names.size()));
      code.add(new VarInsnNode(type.getOpcode(ILOAD), variable.index));
      box(type, code);
      code.add(new InsnNode(AASTORE));
      names.add(variable.name);
    }
    code.insert(new LdcInsnNode(String.join(" ", names)));
    return code;
  }

  private static void box(Type type, InsnList code) {
    int sort = type.getSort();
    if (sort == Type.VOID || sort >= Type.ARRAY) return;
    String box = sort <= Type.INT ? "Integer" : sort == Type.LONG ? "Long" : "Double";
    if (sort == Type.FLOAT) code.add(new InsnNode(F2D));
    char primitive = sort == Type.LONG ? 'J' : box.charAt(0);
    String signature = "(" + primitive + ")Ljava/lang/" + box + ";";
    code.add(new MethodInsnNode(INVOKESTATIC, "java/lang/" + box, "valueOf", signature));
  }

  private static MethodInsnNode call(String name, String parameters) {
    return new MethodInsnNode(INVOKESTATIC, TRACER, name, "(" + parameters + ")V");
  }
}
