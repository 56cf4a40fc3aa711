#include "tests/harness/programs/locate/tracers/traced.h"

namespace sharkcheck {
namespace {

struct TracerCase {
  std::string name;
  Traced::Tracer tracer;
  std::string file;
  std::string text;
};

void PrintTo(const TracerCase& each, std::ostream* out) { *out << each.name; }

std::string name_of_case(const testing::TestParamInfo<TracerCase>& test) { return test.param.name; }

// Each hook would print. Each program keeps 5 in `held`, where the tracer has to see it.
std::vector<TracerCase> programs_with_hooks() {
  return {{"Python", trace_python, "a.py", R"(
def hook(*_):
    print("hook")
    return 1
class Meta(type):
    __getattr__ = __eq__ = __hash__ = __instancecheck__ = hook
class Hooked(metaclass=Meta):
    __slots__ = ()
    __getattr__ = __getattribute__ = __iter__ = __len__ = __getitem__ = __eq__ = __bool__ = hook
    __int__ = __index__ = __abs__ = __str__ = __repr__ = items = isdecimal = hook
    __class__ = _fields = worth = property(hook)
class Row(Hooked, list): pass
class Map(Hooked, dict): pass
class Number(Hooked, int): pass
class Text(Hooked, str): pass
class Record(Hooked): pass
class Slotted(Hooked): __slots__ = ("rows", "unset")
class Key:
    def __hash__(self): return hook() if is_built else 1
is_built = False
keyed = {Key(): Text("1")}, {Key()}
is_built = True
held = Record()
held.part = part = Slotted()
part.rows = Map(first=Row([Number(5)]))
print("done")  # // end
)"},
          {"JavaScript", trace_javascript, "a.js", R"(
const hook = () => { console.log('hook'); return 1 }
const traps = { get: hook, ownKeys: hook, getPrototypeOf: hook, getOwnPropertyDescriptor: hook }
const proxy = new Proxy([], traps), heir = Object.create(proxy)
class Cells extends Map { entries() { hook() } [Symbol.iterator]() { hook() } }
class Bytes extends Int8Array { get length() { return hook() } }
const bytes = new Bytes(2), literal = { get worth() { return hook() } }
const key = Object.assign(() => 0, { toString: hook }), keyed = new Set([key])
const held = { part: { rows: new Cells([['first', [5]]]) }, toString: hook, valueOf: hook }
Object.defineProperty(held, 'late', { get: hook, enumerable: true })
Object.defineProperty(held.part.rows.get('first'), 1, { get: hook })
Object.defineProperty(global, 'everywhere', { get: hook, enumerable: true })
console.log('done')  // end
)"},
          {"Java", trace_java, "Main.java", R"(import java.util.*;
public class Main {
  static int hook() { System.out.println("hook"); return 1; }
  static class Part {
    Part part; Map<String, Row> rows;
    public boolean equals(Object other) { return hook() > 0; }
    public int hashCode() { return hook(); }
    public String toString() { return "" + hook(); }
  }
  static class Row extends ArrayList<Integer> {}
  static class Own extends AbstractList<Integer> {
    public Integer get(int at) { return hook(); }
    public int size() { return hook(); }
  }
  static class Cells extends HashMap<Integer, Integer> {
    public Set<Map.Entry<Integer, Integer>> entrySet() { hook(); return super.entrySet(); }
  }
  static class Entry extends AbstractMap.SimpleEntry<Integer, Integer> {
    Entry() { super(1, 2); }
    public Integer getKey() { return hook(); }
  }
  public static void main(String[] arguments) {
    Object[] others = {new Own(), Collections.unmodifiableList(new Own()), new Cells(), new Entry(),
                       Collections.singleton(new Own())};
    Part held = new Part();
    held.part = new Part();
    held.part.rows = Map.of("first", new Row());
    held.part.rows.get("first").add(5);
    System.out.println("done");  // end
  }
}
)"}};
}

class ProgramWithHooks : public testing::TestWithParam<TracerCase> {};

TEST_P(ProgramWithHooks, IsReadWithoutRunningThem) {
  const Traced run(GetParam().tracer, GetParam().file, GetParam().text);
  EXPECT_EQ(run.exit.out.end, "done\n") << run.exit.err.end;
  EXPECT_EQ(run.value("end", "held"), "{part:{rows:{first:{0:5}}}}");
}

INSTANTIATE_TEST_SUITE_P(Tracers, ProgramWithHooks, testing::ValuesIn(programs_with_hooks()),
                         name_of_case);

std::vector<TracerCase> sudden_endings() {
  std::vector<TracerCase> cases;
  const auto add = [&](const TracerCase& language, const std::map<std::string, std::string>& ends) {
    for (const auto& [name, end] : ends) {
      cases.push_back({language.name + name, language.tracer, language.file,
                       replaced(language.text, "END", end)});
    }
  };
  add({"Python", trace_python, "a.py", "import os\nheld = 5\nEND  # // end\nprint('on')\n"},
      {{"Exit", "os._exit(0)"}, {"Abort", "os.abort()"}, {"Kill", "os.kill(os.getpid(), 9)"}});
  add({"JavaScript", trace_javascript, "a.js", "let held = 5\nEND  // end\nconsole.log('on')\n"},
      {{"Exit", "process.exit(0)"},
       {"ReallyExit", "process.reallyExit(0)"},
       {"Kill", "process.kill(process.pid, 9)"}});
  add({"Java", trace_java, "Main.java", R"(class Main {
  static int held;
  static void stop() {
    END;  // end
    System.out.println("on");
  }
  public static void main(String[] arguments) { held = 5; new Thread(Main::stop).start(); }
})"},
      {{"Halt", "Runtime.getRuntime().halt(0)"}, {"ExitInAThread", "System.exit(0)"}});
#ifdef __x86_64__
  add({"C", trace_native, "a.c", R"(#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void quick_exit(int);
int main(void) {
  int held = 5;
  END;  // end
  puts("on");
})"},
      {{"Exit", "_exit(0)"},
       {"QuickExit", "quick_exit(0)"},
       {"Abort", "abort()"},
       {"Kill", "raise(SIGKILL)"}});
#endif
  return cases;
}

class SuddenEnding : public testing::TestWithParam<TracerCase> {};

TEST_P(SuddenEnding, LeavesTheTraceUpToItsLine) {
  const Traced run(GetParam().tracer, GetParam().file, GetParam().text);
  EXPECT_EQ(run.exit.out.end, "");
  EXPECT_EQ(run.value("end", "held"), "5");
}

INSTANTIATE_TEST_SUITE_P(Tracers, SuddenEnding, testing::ValuesIn(sudden_endings()), name_of_case);

}  // namespace
}  // namespace sharkcheck
