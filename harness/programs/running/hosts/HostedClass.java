package sharkcheck;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** One class file of the program, read for what it uses of the JDK. */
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

  private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
  private static final int INTERFACE_METHOD = 11, POOL_COUNT_AT = 8;
  /** The bytes of a constant after its tag, by tag. */
  private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  /** The class file, with the stand-ins in place. */
  final byte[] bytes;
  /** Something that it uses and the host cannot reset, or null. */
  String lasting;

  private final ByteBuffer file;
  private final int[] offsets;

  HostedClass(byte[] original) throws IOException {
    file = ByteBuffer.wrap(original);
    offsets = new int[numberAt(POOL_COUNT_AT)];
    int end = POOL_COUNT_AT + 2;
    for (int index = 1; index < offsets.length; index++) {
      int tag = original[end++];
      offsets[index] = end;
      end += tag == UTF8 ? 2 + numberAt(end) : SIZES[tag];
      if (tag == LONG || tag == DOUBLE) index++;
    }
    for (int offset : offsets) {
      int tag = offset == 0 ? 0 : original[offset - 1];
      if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) inspectMember(offset);
    }

    file.putShort(POOL_COUNT_AT, (short) (offsets.length + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(patched);
    out.write(original, 0, end);
    out.writeByte(UTF8);
    out.writeUTF("sharkcheck/JavaHost");
    out.writeByte(CLASS);
    out.writeShort(offsets.length);
    out.write(original, end, original.length - end);
    bytes = patched.toByteArray();
  }

  private void inspectMember(int offset) throws IOException {
    String member = nameOf(numberAt(offset)) + "." + nameOf(numberAt(offset + 2));
    if (REPLACED.contains(member)) file.putShort(offset, (short) (offsets.length + 1));
    for (String start : LASTING) {
      if (member.startsWith(start)) lasting = member.replace('/', '.');
    }
  }

  private int numberAt(int offset) {
    return file.getChar(offset);
  }

  /** Of a class or a name-and-type constant. */
  private String nameOf(int index) throws IOException {
    int text = offsets[numberAt(offsets[index])];
    return new DataInputStream(new ByteArrayInputStream(file.array(), text, 2 + numberAt(text)))
        .readUTF();
  }
}
