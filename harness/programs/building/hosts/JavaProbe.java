package sharkcheck;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Makes a Java program report its comparisons, as probe.h describes. */
public final class JavaProbe implements Opcodes {
  private static final String PROBE_FILE = "/proc/self/fd/6";
  private static final int SITES = 4096, END_OF_BOARD = -1, ENTRY_NUMBERS = 7;
  private static final int LOWEST = 1, HIGHEST = 2, NEAREST = 3, LESS = 4, EQUAL = 5, GREATER = 6;
  /** A counter may wrap at a mask or a modulus from this size. Smaller ones are the puzzle's own. */
  private static final int SMALLEST_WRAP = 17;

  /** An entry for each site, for the present board. */
  private static final long[] entries = new long[SITES * ENTRY_NUMBERS];

  private final DoubleBuffer file;
  private int sites;

  JavaProbe() throws IOException {
    try (FileChannel channel = new RandomAccessFile(PROBE_FILE, "rw").getChannel()) {
      file =
          channel
              .map(FileChannel.MapMode.READ_WRITE, 0, channel.size())
              .order(ByteOrder.nativeOrder())
              .asDoubleBuffer();
    }
    for (int site = 0; site < SITES; site++) clear(site * ENTRY_NUMBERS);
  }

  private static void clear(int at) {
    entries[at + LOWEST] = entries[at + NEAREST] = Long.MAX_VALUE;
    entries[at + HIGHEST] = Long.MIN_VALUE;
    entries[at + LESS] = entries[at + EQUAL] = entries[at + GREATER] = 0;
  }

  private static void note(long difference, int at) {
    if (difference < entries[at + LOWEST]) entries[at + LOWEST] = difference;
    if (difference > entries[at + HIGHEST]) entries[at + HIGHEST] = difference;
    if (Math.abs(difference) < entries[at + NEAREST]) entries[at + NEAREST] = Math.abs(difference);
    entries[at + EQUAL + Long.signum(difference)]++;
  }

  public static void compare(int first, int second, int at) {
    note((long) first - second, at);
  }

  /** Stands in for the instruction LCMP. */
  public static int compare(long first, long second, int at) {
    note(first - second, at);
    return Long.compare(first, second);
  }

  public static void test(Object value, int at) {
    note(value == null ? 0 : 1, at);
  }

  void endBoard() {
    int count = (int) file.get(0);
    for (int site = 0; site < Math.min(sites, SITES); site++) {
      int at = site * ENTRY_NUMBERS;
      if (entries[at + LOWEST] > entries[at + HIGHEST]) continue;
      entries[at] = site;
      int to = 1 + count++ * ENTRY_NUMBERS;
      for (int field = 0; field < ENTRY_NUMBERS; field++) file.put(to + field, entries[at + field]);
      clear(at);
    }
    file.put(1 + count * ENTRY_NUMBERS, END_OF_BOARD).put(0, count + 1);
  }

  /** A call from a new site, after the instructions that supply its operands. */
  private InsnList call(String name, String descriptor, AbstractInsnNode... operands) {
    InsnList code = new InsnList();
    for (AbstractInsnNode operand : operands) code.add(operand);
    code.add(new LdcInsnNode(sites++ % SITES * ENTRY_NUMBERS));
    code.add(new MethodInsnNode(INVOKESTATIC, "sharkcheck/JavaProbe", name, descriptor, false));
    return code;
  }

  private InsnList compareWith(int constant) {
    return call("compare", "(III)V", new InsnNode(DUP), new LdcInsnNode(constant));
  }

  private static boolean wraps(AbstractInsnNode instruction) {
    AbstractInsnNode before = instruction.getPrevious();
    return (instruction.getOpcode() == IAND || instruction.getOpcode() == IREM)
        && before instanceof IntInsnNode
        && ((IntInsnNode) before).operand >= SMALLEST_WRAP;
  }

  void instrument(MethodNode method) {
    InsnList code = method.instructions;
    int previous = NOP;
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if ((opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) || wraps(instruction)) {
        code.insertBefore(instruction, call("compare", "(III)V", new InsnNode(DUP2)));
      } else if (opcode >= IFEQ && opcode <= IFLE && previous != LCMP) {
        code.insertBefore(instruction, compareWith(0));
      } else if (opcode == I2B || opcode == I2S) {
        code.insertBefore(
            instruction, compareWith(opcode == I2B ? Byte.MAX_VALUE : Short.MAX_VALUE));
      } else if (opcode == IFNULL || opcode == IFNONNULL) {
        code.insertBefore(instruction, call("test", "(Ljava/lang/Object;I)V", new InsnNode(DUP)));
      } else if (opcode == LCMP) {
        code.insertBefore(instruction, call("compare", "(JJI)I"));
        code.remove(instruction);
      }
      previous = opcode;
    }
  }
}
