#include "tests/harness/programs/locate/tracers/traced.h"

namespace sharkcheck {
namespace {

// One program, because compiling the tracer is most of the cost.
TEST(JavaTracer, ReadsObjectsAndCollectionsThroughThreadsAndExceptions) {
  const Traced run(trace_java, "Other.java", R"(package boj.gold;
import java.util.*;
public class Solution {
  enum Way { UP, LEFT }
  static class Base { long id; Base(long id) { this.id = id; } }
  static class Fish extends Base {
    boolean alive = true; Way way = Way.LEFT; String name = "fish";
    Fish(int id) { super(new Base(id > 0 ? id : 0).id); }
  }
  static int[] steps = {-1, 111};  // table
  static int read;
  static int change(int[][] rows) {
    while (rows[0][1] != 222) rows[0][1] = 222;  // write
    return 5;  // inside
  }
  static void fail(int[] none) {
    none[0] = 1;  // crash
  }
  static void play() {
    int[][] grid = {{1, 2}, null};
    int[][] alias = grid, copy = grid.clone();
    Deque<Fish> line = new ArrayDeque<>();
    new Fish(read > 0 ? 1 : 2);
    for (int id = 1; id < 3; id++) line.add(new Fish(id));
    line.poll();
    Map<Integer, java.awt.Point> cells = new TreeMap<>(Map.of(4, new java.awt.Point(2, 3)));
    cells.put(5, new java.awt.Point());
    cells.remove(5);
    List<Integer> order = new ArrayList<>(List.of(3, 1, 2));
    order.sort((one, other) -> one - other);
    Set<List<Integer>> seen = Set.of(List.of(0, 1));
    try { fail(null); } catch (NullPointerException caught) { read++; }
    System.out.print(change(grid));
    fail(null);  // end
  }
  public static void main(String[] arguments) throws Exception {
    read = new Scanner(new java.io.File("C:\\board.txt")).nextInt();
    new Thread(Solution::play).start();
  }
}
)");
  EXPECT_EQ(run.exit.out.end, "5");
  EXPECT_THAT(run.calls("inside"), testing::EndsWith("play change"));
  EXPECT_EQ(run.value("inside", "rows"), "{0:{0:1 1:222}}");
  EXPECT_EQ(run.value("end", "read"), "8");
  EXPECT_EQ(run.value("end", "line"), "{0:{alive:1 id:2 way:1}}");
  EXPECT_EQ(run.value("end", "cells"), "{4:{x:2 y:3}}");
  EXPECT_EQ(run.value("end", "order"), "{0:1 1:2 2:3}");
  EXPECT_EQ(run.value("end", "seen"), "{0,1:1}");
  EXPECT_EQ(run.value("end", "id"), "_");
  EXPECT_TRUE(run.are_shared("end", "grid", "alias"));
  EXPECT_FALSE(run.are_shared("end", "grid", "copy"));
  EXPECT_EQ(run.writer_of(111), run.line("table"));
  EXPECT_EQ(run.writer_of(222), run.line("write"));
  EXPECT_EQ(run.fatal_line(), run.line("crash"));
  EXPECT_THAT(run.events, testing::Contains("R 5"));

  const Traced endless(trace_java, "Main.java",
                       "class Main { public static void main(String[] a) { for (;;) {} } }");
  EXPECT_EQ(endless.events.back(), "T");
  EXPECT_EQ(endless.exit.status, 0);
}

}  // namespace
}  // namespace sharkcheck
