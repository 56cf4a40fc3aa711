// Failures that are not the program's logic are no reply, and so can become no finding.

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include <iostream>

#include "harness/programs/building/recipe.h"
#include "tests/harness/programs/running/solutions.h"

// Mounting takes privileges, so here a folder is noexec by its name.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int statvfs(const char* path, struct statvfs* mount) noexcept {
  const int result = reinterpret_cast<decltype(&statvfs)>(dlsym(RTLD_NEXT, "statvfs"))(path, mount);
  if (result == 0 && std::string_view(path).find("noexec") != std::string_view::npos) {
    mount->f_flag |= ST_NOEXEC;
  }
  return result;
}

namespace sharkcheck {
namespace {

using testing::AllOf;
using testing::Not;
using testing::ThrowsMessage;

class MachineFaults : public SolutionTest {
 protected:
  /// Runs `work` in a child, because a hard limit cannot be raised again.
  template <class Work>
  static void expect_machine_fault(decltype(RLIMIT_AS) resource, rlim_t most, const char* cause,
                                   Work work) {
    const auto limited = [&] {
      const rlimit limit{most, most};
      setrlimit(resource, &limit);
      try {
        std::cerr << work().detail;
      } catch (const HarnessError& error) {
        std::cerr << error.what();
        _exit(3);
      }
    };
    EXPECT_EXIT(limited(), testing::ExitedWithCode(3), cause);
  }

  /// A tool that runs the real one with little address space. Only this process's children have it,
  /// since a sanitized test cannot.
  std::string cramped(const std::string& tool) {
    const fs::path path = write(tool, "#!/bin/sh\nulimit -v 2000000\nexec " + tool + " \"$@\"\n");
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  void expect_not_runnable(const std::shared_ptr<const Recipe>& program, const char* cause) {
    EXPECT_THAT([&] { reply_of(program); }, ThrowsMessage<BuildError>(HasSubstr(cause)));
  }
};

TEST_F(MachineFaults, AJvmThatCannotStart) {
  build("a.java", java_program(""));  // Into the cache, since building starts a JVM too.
  options.java = cramped("java");
  const auto program = build("a.java", java_program(""));
  EXPECT_THAT([&] { reply_of(program); }, ThrowsMessage<HarnessError>(HasSubstr("the JVM")));
}

TEST_F(MachineFaults, ASanitizerThatCannotStart) {
  options.sanitize = true;
  const auto program = build("a.c", c_program(""));
  const std::string command = "ulimit -v 2000000; " + shell_quote(program->plain[0]);
  EXPECT_THAT([&] { reply_of(Recipe::for_command(command)); },
              ThrowsMessage<HarnessError>(HasSubstr("AddressSanitizer cannot start")));
}

TEST_F(MachineFaults, ASanitizerThatDiesBeforeTheProgramStarts) {
  options.sanitize = true;
  const std::string dies_early = R"(
    static void die(void) { *(volatile int*)0 = 0; }
    __attribute__((section(".preinit_array"), used)) static void (*early)(void) = die;)";
  EXPECT_THAT([&] { reply_of(build("a.c", c_program("") + dies_early)); },
              ThrowsMessage<HarnessError>(HasSubstr("AddressSanitizer cannot start")));
  const std::string dies_in_constructor =
      "__attribute__((constructor)) static void die(void) { *(volatile int*)0 = 0; }";
  EXPECT_EQ(reply_of(build("b.c", c_program("") + dies_in_constructor)).fault, Kind::kSanitizer);
}

TEST_F(MachineFaults, ARefusalThatEndsTheProgram) {
  const std::string theirs = write("notes.txt", "mine");
  const std::string removal = "import os\nos.remove('" + theirs + "')\n";
  expect_not_runnable(build("a.py", removal + solution("right.py")),
                      ("not allowed to delete " + theirs).c_str());
  // One that it does without is no excuse for a crash.
  const std::string forgiving =
      "import os\ntry: os.remove('" + theirs + "')\nexcept OSError: pass\n";
  EXPECT_EQ(reply_of(build("b.py", forgiving + kPythonStart + "print(1 // (n == 1))")).fault,
            Kind::kCrash);
  EXPECT_THAT(reply_of(build("c.py", forgiving + "print(0)")).detail, HasSubstr("not allowed"));
  EXPECT_EQ(read_file(theirs), "mine");
}

TEST_F(MachineFaults, AJavacNewerThanJava) {
  options.cache = folder.path() / "cache";  // The shared one must not be spoiled.
  const auto program = build("a.java", java_program(""));
  const fs::path file = fs::path(program->plain.end()[-2]) / "Main.class";
  write_file(file, read_file(file).replace(7, 1, "\x7f"));
  EXPECT_THAT([&] { reply_of(program); }, ThrowsMessage<HarnessError>(HasSubstr("javac is newer")));
}

TEST_F(MachineFaults, AStackLimitThatCannotBeRaised) {
  const auto program =
      build("a.c", c_program("char deep[32 << 20]; char* volatile at = deep; *at = 1;"));
  EXPECT_EQ(reply_of(program).answer, 7);
  expect_machine_fault(RLIMIT_STACK, 8 * kMegabyte, "cannot be raised from 8 MB to 256 MB",
                       [&] { return reply_of(program); });
}

TEST_F(MachineFaults, AFileSizeLimit) {
  expect_machine_fault(RLIMIT_FSIZE, 4096, "ulimit -f", [&] {
    return reply_of(Recipe::for_command("head -c 9000 /dev/zero >big && echo 1"));
  });
}

TEST_F(MachineFaults, TheCallersVariablesStayOutside) {
  const Edits variables = {{"PYTHONOPTIMIZE", "1"},
                           {"PYTHONIOENCODING", "utf-16"},
                           {"PYTHONSAFEPATH", "1"},
                           {"PYTHONPATH", write("lib/copy.py", "raise OSError").parent_path()},
                           {"JAVA_TOOL_OPTIONS", "-XX:NoSuchOption"},
                           {"_JAVA_OPTIONS", "-Xmx1k"},
                           {"NODE_OPTIONS", "--no-such-option"},
                           {"FORCE_COLOR", "0"}};
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  EXPECT_THAT(reply_of(build("a.py", "assert False\nprint(1)")).detail,
              AllOf(HasSubstr("AssertionError"), Not(HasSubstr("\\x1b"))));
  EXPECT_EQ(reply_of(build("b.py", "import copy\nopen(0)\nprint(1)")).output, "1");
  EXPECT_EQ(reply_of(build("a.js", "console.log(1)")).output, "1");
  EXPECT_EQ(reply_of(build("a.java", java_program(""))).answer, 7);
  EXPECT_EQ(reply_of(Recipe::for_command("echo $PYTHONOPTIMIZE $FORCE_COLOR $PYTHONPATH")).output,
            variables[3].second);
  for (const auto& [name, value] : variables) unsetenv(name.c_str());
}

TEST_F(MachineFaults, AModuleThatIsNotInstalled) {
  expect_not_runnable(build("a.py", "from no_such_frames import DataFrame"), "no_such_frames");
  expect_not_runnable(build("a.js", "require('no-such-module')"), "no-such-module");
  const std::string guarded = "try:\n  import no_such_frames\nexcept ImportError:\n  print(1)\n";
  EXPECT_EQ(reply_of(build("b.py", guarded)).answer, 1);
}

TEST_F(MachineFaults, AProgramThatReadsACountFirst) {
  const std::string text =
      solution("right.c", {{"int main(void)", "int solve(int t)"},
                           {R"("%d\n", dfs)", R"("#%d %d\n", t, dfs)"},
                           {"dir[i]--;", "if (dir[i]-- > 8) __builtin_trap();"}}) +
      R"(int main() { int t; scanf("%d", &t); for (int i = 1; i <= t; i++) solve(i); })";
  expect_not_runnable(build("right.c", text), "reads a count of test cases");
  expect_not_runnable(build("wrong.c", replaced(text, "+ 1) % 8", "+ 7) % 8")), "reads a count");
  limits.ignore_debug = true;
  expect_not_runnable(Recipe::for_command("read t rest; seq $t | sed s/.*/5/"), "reads a count");
  EXPECT_EQ(reply_of(Recipe::for_command("echo 5; echo 5")).answer, 5);
}

TEST_F(MachineFaults, ANoexecMount) {
  options.cache = write("noexec/file", "").parent_path() / "cache";
  const auto program = build("a.c", c_program(""));
  EXPECT_THAT(program->plain[0], Not(HasSubstr("noexec")));
  EXPECT_EQ(reply_of(program).answer, 7);
  EXPECT_THAT([&] { reply_of(build("noexec/script", "#!/bin/sh\n")); },
              ThrowsMessage<HarnessError>(HasSubstr("mounted noexec")));
}

}  // namespace
}  // namespace sharkcheck
