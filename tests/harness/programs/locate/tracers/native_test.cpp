#include <csignal>

#include "tests/harness/programs/locate/tracers/traced.h"

namespace sharkcheck {
namespace {

using testing::Contains;

#ifdef __x86_64__

constexpr const char* kPointers = R"(#pragma GCC optimize("O3")
#include <stdio.h>
#include <stdlib.h>
typedef struct Node { unsigned char number : 5, turn : 3; struct Node* next; } Node;
const int steps[2] = {-1,  // table
                      111};
int write;
void litter(void) { int old[2][2] = {{9, 9}, {9, 9}}; (void)old; }
int change(int rows[2][2], int* number) {
  int fresh[2][2];
  fresh[1][0] = 5;
  rows[0][1] = 222;  // write
  return *number + 1;  // inside
}
int main(void) {
  freopen("C:\\board.txt", "r", stdin);
  scanf("%d", &write);
  int grid[2][2] = {{1, 2}, {3, 4}};
  int (*alias)[2] = grid;
  short** heap = calloc(2, sizeof *heap);
  heap[1] = calloc(3, sizeof(short));
  heap[1][2] = -3;
  Node last = {16, 7, NULL}, first = {1, 0, &last};
  Node* wild = (Node*)8;
  litter();
  int result = change(grid, &grid[1][1]);
  { int result = 0;
    result++; }
  printf("%d", write + result);  // end
}
)";

void expect_pointers_followed(const Traced& run) {
  EXPECT_EQ(run.exit.out.end, "12");
  EXPECT_EQ(run.calls("inside"), "main change");
  EXPECT_EQ(run.value("inside", "rows"), "{0:{0:1 1:222} 1:{0:3 1:4}}");
  EXPECT_EQ(run.value("inside", "fresh"), "{0:{} 1:{0:5}}");
  EXPECT_EQ(run.value("inside", "number"), "4");
  EXPECT_EQ(run.value("end", "write"), "7");
  EXPECT_EQ(run.value("end", "result"), "5");
  EXPECT_EQ(run.value("end", "heap"), "{1:{0:0 1:0 2:-3}}");
  EXPECT_EQ(run.value("end", "first"), "{next:{number:16 turn:7} number:1 turn:0}");
  EXPECT_EQ(run.value("end", "wild"), "_");
  EXPECT_TRUE(run.are_shared("end", "grid", "alias"));
  EXPECT_EQ(run.writer_of(222), run.line("write"));
  EXPECT_THAT(run.events, Contains("R 5"));
}

TEST(NativeTracer, FollowsPointersAndHidesWhatIsNotSet) {
  const Traced run(trace_native, "a.c", kPointers);
  expect_pointers_followed(run);
  EXPECT_EQ(run.writer_of(111), run.line("table"));
}

TEST(NativeTracer, ReadsClangsDebugInformationToo) {
  expect_pointers_followed(Traced(trace_native, "a.c", kPointers, {.cc = "clang"}));
}

TEST(NativeTracer, ReadsTheStandardContainers) {
  const Traced run(trace_native, "a.cpp", R"(#include <bits/stdc++.h>
using namespace std;
struct Base { long id; };
struct Fish : Base { bool alive; enum { kUp, kLeft } way; string name; };
void fail(vector<int> copy) { throw copy; }
int main() {
  vector<vector<pair<int, char>>> grid(1, {{1, 2}, {3, 4}});
  auto& alias = grid;
  auto copy = grid;
  queue<array<int, 1>> line;
  for (int at = 0; at < 129; ++at) line.push({at});
  while (line.size() > 2) line.pop();
  list<tuple<int, short, long>> chain = {{7, 8, 9}, {1, 2, 3}, {4, 5, 6}};
  chain.pop_front();
  map<pair<int, int>, long> cells = {{{0, 1}, 5}, {{2, 3}, 6}, {{3, 3}, 7}};
  cells.erase({2, 3});
  unordered_map<char, Fish> school = {{4, {{9}, true, Fish::kLeft}}};
  set<int> eaten = {3, 8};
  vector<bool> flags = {false, true};
  bitset<3> bits(4);
  auto owned = make_unique<int[]>(2);
  function<void()> change = [&] {
    grid[0].pop_back();
    swap(owned[1], grid[0][0].first = 333);  // write
    return;  // inside
  };
  change();
  try { fail({1}); } catch (...) {}
  return 0;  // end
}
)");
  EXPECT_EQ(run.value("inside", "grid"), "{0:{0:{first:0 second:2}}}");
  EXPECT_EQ(run.value("end", "copy"), "{0:{0:{first:1 second:2} 1:{first:3 second:4}}}");
  EXPECT_TRUE(run.are_shared("end", "grid", "alias"));
  EXPECT_FALSE(run.are_shared("end", "grid", "copy"));
  EXPECT_EQ(run.value("end", "line"), "{0:{0:127} 1:{0:128}}");
  EXPECT_EQ(run.value("end", "chain"), "{0:{0:1 1:2 2:3} 1:{0:4 1:5 2:6}}");
  EXPECT_EQ(run.value("end", "cells"), "{0,1:5 3,3:7}");
  EXPECT_EQ(run.value("end", "school"), "{4:{alive:1 id:9 way:1}}");
  EXPECT_EQ(run.value("end", "eaten"), "{3:1 8:1}");
  EXPECT_EQ(run.value("end", "flags"), "{0:0 1:1}");
  EXPECT_EQ(run.value("end", "bits"), "{0:0 1:0 2:1}");
  EXPECT_EQ(run.value("end", "owned"), "{0:0 1:333}");
  EXPECT_EQ(run.writer_of(333), run.line("write"));
  EXPECT_EQ(run.calls("end"), "main");
}

TEST(NativeTracer, TracesNewerCxxInACFile) {
  const Traced run(trace_native, "a.c", R"(consteval int one() { return 1; }
int main() {
  int number = one();
  return 0;  // end
}
)");
  EXPECT_EQ(run.value("end", "number"), "1");
}

TEST(NativeTracer, KeepsTheLinesOfAForgivenProgram) {
  const Traced run(trace_native, "a.cpp", R"(#include "pch.h"
void main() {
  int number;
  scanf_s("%d", &number);  // read
  if (number) return;  // end
  number = 0;
}
)");
  EXPECT_EQ(run.writer_of(7), run.line("read"));
  EXPECT_EQ(run.calls("end"), "void_main");
  // The last line is the one that returned, and not the closing brace.
  EXPECT_EQ(run.events.at(run.events.size() - 2), "L " + std::to_string(run.line("end")));
}

TEST(NativeTracer, ACrashKeepsItsSignalAndShowsItsLine) {
  const Traced run(trace_native, "a.c", R"(int grid[2];
int main(void) {
  grid[1] = 444, *(int*)0 = 1;  // crash
}
)");
  EXPECT_EQ(WTERMSIG(run.exit.status), SIGSEGV);
  EXPECT_EQ(run.fatal_line(), run.line("crash"));
  EXPECT_EQ(run.writer_of(444), run.line("crash"));
}

TEST(NativeTracer, EndsAnEndlessLoopOrRecursion) {
  for (const char* text : {"int main(void) { int n = 1; while (n) n = 1; }",
                           "int f(int n) { return f(n) + 1; } int main(void) { f(0); }"}) {
    const Traced run(trace_native, "a.c", text);
    EXPECT_EQ(run.events.back(), "T");
    EXPECT_EQ(run.exit.status, 0);
  }
}

#else

TEST(NativeTracer, SaysThatItNeedsAnotherProcessor) {
  EXPECT_THROW(trace_native({"a.c", "int main(void) {}"}, {}), BuildError);
}

#endif

}  // namespace
}  // namespace sharkcheck
