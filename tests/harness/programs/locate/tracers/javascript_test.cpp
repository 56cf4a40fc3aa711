#include "tests/harness/programs/locate/tracers/traced.h"

namespace sharkcheck {
namespace {

TEST(JavaScriptTracer, ReadsClosuresClassesAndCollections) {
  const Traced run(trace_javascript, "a.js", R"(const fs = require('fs')
const steps = [-1, 111]  // table
undeclared = Number(fs.readFileSync('C:\\board.txt'))
class Base { constructor(id) { this.id = id } }
class Fish extends Base { constructor(id) { super(id); this.alive = true; this.name = 'fish' } }
function play() {
  const grid = [[1, 2], null], alias = grid, copy = [...grid]
  const line = [1, 2].map((id) => new Fish(id))
  line.shift()
  const cells = new Map([[4, Int8Array.of(2, 3)], [5, 0]]), seen = new Set(['0,1'])
  cells.delete(5)
  try { (() => { throw 1 })() } catch (caught) { undeclared++ }
  console.log(change())
  return  // end
  function change() {
    for (const row of grid)
      if (row) row[1] = 222  // write
    return 5  // inside
  }
}
play()
)");
  EXPECT_EQ(run.exit.out.end, "5\n");
  EXPECT_EQ(run.calls("inside"), "<module> play change");
  EXPECT_EQ(run.value("inside", "grid"), "{0:{0:1 1:222}}");
  EXPECT_EQ(run.value("inside", "row"), "_");
  EXPECT_EQ(run.value("end", "undeclared"), "8");
  EXPECT_EQ(run.value("end", "fs"), "_");
  EXPECT_EQ(run.value("end", "line"), "{0:{alive:1 id:2}}");
  EXPECT_EQ(run.value("end", "cells"), "{4:{0:2 1:3}}");
  EXPECT_EQ(run.value("end", "seen"), "{0,1:1}");
  EXPECT_TRUE(run.are_shared("end", "grid", "alias"));
  EXPECT_FALSE(run.are_shared("end", "grid", "copy"));
  EXPECT_EQ(run.writer_of(111), run.line("table"));
  EXPECT_EQ(run.writer_of(222), run.line("write"));
  EXPECT_THAT(run.events, testing::Contains("R 5"));
}

TEST(JavaScriptTracer, LeavesTheMeaningOfAModuleAsItWas) {
  const Traced run(trace_javascript, "a.mjs", R"(#!/usr/bin/env node
import readline from 'readline'
const out = []
function* count() { let n = 0; do yield n; while (++n < 2) }
const pair = (a, { b = 2 } = {}) => ({ a, b })
function nothing() {}
rows: for (var r = 0; r < 3; r++) for (const c of count()) { if (c) continue rows; else out.push(r) }
for (const [key, value] of Object.entries(pair(1))) out.push(key + value)
switch (r) { case 2: let late = 1; case 3: out.push('three'); default: out.push(nothing()) }
if (!r) ; else if (r) { const out = 1 }
for await (const line of readline.createInterface({ input: process.stdin })) out.push(+line)
const last = await (async () => { await null; return(out.length) })()
console.log(out.join(), last)  // end
)");
  EXPECT_EQ(run.exit.out.end, "0,1,2,a1,b2,three,,7 8\n") << run.exit.err.end;
  EXPECT_EQ(run.value("end", "last"), "8");
  EXPECT_EQ(run.calls("end"), "<module>");
}

TEST(JavaScriptTracer, ShowsWhereACallbackDies) {
  const Traced run(trace_javascript, "a.js", R"('use strict';
const fail = (none) => {
  none[0] = 1;  // crash
};
process.stdin.on('data', () => fail(null));
)");
  EXPECT_NE(run.exit.status, 0);
  EXPECT_EQ(run.fatal_line(), run.line("crash"));
}

TEST(JavaScriptTracer, EndsAnEndlessLoop) {
  const Traced run(trace_javascript, "a.js", "for (;;);");
  EXPECT_EQ(run.events.back(), "T");
  EXPECT_EQ(run.exit.status, 0);
}

}  // namespace
}  // namespace sharkcheck
