package sharkcheck;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;

/** An array, collection, object or frame of the program, as it was last reported. */
final class TracedObject {
  /** The fields that are shown of a class. */
  private static final class Layout {
    final List<Field> fields = new ArrayList<>();
    final String[] names;

    /** Of a library's class, such as Point, only the public fields. */
    Layout(Class<?> type) {
      List<String> found = new ArrayList<>();
      for (; type != null; type = type.getSuperclass()) {
        boolean isUsers = type.getClassLoader() instanceof TracingLoader;
        if (!isUsers && !Modifier.isPublic(type.getModifiers())) continue;
        for (Field field : type.getDeclaredFields()) {
          int modifiers = field.getModifiers();
          if (Modifier.isStatic(modifiers) || !(isUsers || Modifier.isPublic(modifiers))) continue;
          if (found.contains(field.getName())) continue;
          if (isUsers) field.setAccessible(true);
          fields.add(field);
          found.add(field.getName());
        }
      }
      names = found.toArray(new String[0]);
    }
  }

  private static final Map<Class<?>, Layout> layouts = new HashMap<>();
  private static final Map<Object, TracedObject> known = new IdentityHashMap<>();
  private static final String[] ENTRY_KEYS = {"key", "value"};
  private static final Set<Class<?>> unreadTypes = new HashSet<>();
  private static String[] indices;
  private static int count;
  private static int visit;

  final int id = count++;
  private final Object object;
  /** There may be more keys than values. A value is a Long, a TracedObject or null. */
  private String[] keys = {};
  private Object[] slots = {};
  private int lastVisit = -1;

  TracedObject(Object object) {
    this.object = object;
  }

  static void setMostItems(int most) {
    indices = new String[most];
    for (int at = 0; at < most; at++) indices[at] = Integer.toString(at);
  }

  /** Each object is read at most once in a visit. */
  static void startVisit() {
    visit++;
  }

  static String spell(Object value) {
    return textOf(slotFor(value, null));
  }

  static Object[] valuesOf(List<Field> fields, Object owner) {
    Object[] values = new Object[fields.size()];
    try {
      for (int at = 0; at < values.length; at++) values[at] = fields.get(at).get(owner);
    } catch (IllegalAccessException error) {
      throw new IllegalStateException(error);
    }
    return values;
  }

  /** Reports the slots that differ from `values`, which it takes over. */
  void update(String[] newKeys, Object[] values) {
    Map<String, Object> moved = null;
    if (newKeys != keys && !Arrays.equals(newKeys, keys)) {
      moved = new LinkedHashMap<>();
      for (int at = 0; at < slots.length; at++) moved.put(keys[at], slots[at]);
    }
    for (int at = 0; at < values.length; at++) {
      Object before = at < slots.length ? slots[at] : null;
      if (moved != null) before = moved.remove(newKeys[at]);
      values[at] = slotFor(values[at], before);
      if (!Objects.equals(values[at], before)) send(newKeys[at], values[at]);
    }
    if (moved != null) {
      for (String key : moved.keySet()) send(key, null);
    } else {
      for (int at = values.length; at < slots.length; at++) send(keys[at], null);
    }
    keys = newKeys;
    slots = values;
  }

  /** As update(), and goes on to all that the slots lead to. */
  void refresh(String[] newKeys, Object[] values) {
    update(newKeys, values);
    refreshParts();
  }

  void refreshParts() {
    for (Object slot : slots) {
      if (slot instanceof TracedObject) ((TracedObject) slot).read();
    }
  }

  private void send(String key, Object slot) {
    JavaTracer.send("S " + id + " " + key + " " + textOf(slot));
  }

  private static String textOf(Object slot) {
    if (slot instanceof TracedObject) return "@" + ((TracedObject) slot).id;
    return slot == null ? "_" : slot.toString();
  }

  private static Long numberOf(Object value) {
    if (value instanceof Integer || value instanceof Long) return ((Number) value).longValue();
    if (value instanceof Short || value instanceof Byte) return ((Number) value).longValue();
    if (value instanceof Boolean) return (Boolean) value ? 1L : 0L;
    if (value instanceof Character) return (long) (Character) value;
    return value instanceof Enum ? Long.valueOf(((Enum<?>) value).ordinal()) : null;
  }

  private static Layout layoutOf(Object value) {
    Layout layout = layouts.get(value.getClass());
    if (layout == null) layouts.put(value.getClass(), layout = new Layout(value.getClass()));
    return layout;
  }

  private static void noteUnread(Object value) {
    if (unreadTypes.add(value.getClass())) JavaTracer.send("U " + value.getClass().getName());
  }

  private static Object slotFor(Object value, Object before) {
    if (before instanceof TracedObject && ((TracedObject) before).object == value) return before;
    Long number = numberOf(value);
    if (number != null || value == null) return number;
    TracedObject traced = known.get(value);
    if (traced == null) {
      boolean isContainer =
          value.getClass().isArray()
              || value instanceof Collection
              || value instanceof Map
              || value instanceof Map.Entry;
      if (!isContainer && layoutOf(value).fields.isEmpty()) {
        if (!(value instanceof AutoCloseable)) noteUnread(value);
        return null;
      }
      known.put(value, traced = new TracedObject(value));
      JavaTracer.send("O " + traced.id);
    }
    traced.read();
    return traced;
  }

  private void read() {
    if (lastVisit == visit) return;
    lastVisit = visit;
    if (object instanceof int[] && isUnchanged((int[]) object)) return;
    if (object.getClass().isArray()) {
      Object[] items = new Object[Math.min(Array.getLength(object), indices.length)];
      for (int at = 0; at < items.length; at++) {
        items[at] = object instanceof Object[] ? ((Object[]) object)[at] : Array.get(object, at);
      }
      refresh(indices, items);
      return;
    }
    try {
      if (object instanceof Collection || object instanceof Map) {
        readCollection();
        return;
      }
      if (object instanceof Map.Entry) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) object;
        refresh(ENTRY_KEYS, new Object[] {entry.getKey(), entry.getValue()});
        return;
      }
    } catch (JavaTracer.OwnCode refused) {
      noteUnread(object); // Its fields are all that can be shown.
    }
    Layout layout = layoutOf(object);
    refresh(layout.names, valuesOf(layout.fields, object));
  }

  private boolean isUnchanged(int[] numbers) {
    for (int at = 0; at < slots.length; at++) {
      if ((Long) slots[at] != numbers[at]) return false;
    }
    return slots.length > 0;
  }

  private void readCollection() {
    boolean isMap = object instanceof Map;
    boolean hasKeys = isMap || object instanceof Set;
    List<String> newKeys = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    try {
      Iterator<?> items =
          (isMap ? ((Map<?, ?>) object).entrySet() : (Collection<?>) object).iterator();
      for (int at = 0; at < indices.length && items.hasNext(); at++) {
        Object item = items.next();
        if (hasKeys) {
          String key = keyOf(isMap ? ((Map.Entry<?, ?>) item).getKey() : item);
          if (key == null) continue;
          newKeys.add(key);
          item = isMap ? ((Map.Entry<?, ?>) item).getValue() : Boolean.TRUE;
        }
        values.add(item);
      }
    } catch (JavaTracer.OwnCode refused) {
      throw refused;
    } catch (RuntimeException halfChanged) {
      return; // It is read again when the library has finished with it.
    }
    refresh(hasKeys ? newKeys.toArray(new String[0]) : indices, values.toArray());
  }

  /** Null for a key that is no number, word or pair of numbers. */
  private static String keyOf(Object key) {
    if (key == null) return null;
    if (numberOf(key) != null) return numberOf(key).toString();
    if (key instanceof String) return ((String) key).matches("[\\w,]{1,40}") ? (String) key : null;
    Object[] parts =
        key instanceof List ? ((List<?>) key).toArray() : valuesOf(layoutOf(key).fields, key);
    if (parts.length != 2 || numberOf(parts[0]) == null || numberOf(parts[1]) == null) return null;
    return numberOf(parts[0]) + "," + numberOf(parts[1]);
  }
}
