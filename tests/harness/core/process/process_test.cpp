#include "harness/core/process/process.h"

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

namespace sharkcheck {
namespace {

using Excess = Exit::Excess;

Exit shell(const std::string& script, const Allowance& allowance = {},
           std::vector<std::string> environment = {}) {
  return Process({{"/bin/sh", "-c", script}, std::move(environment)}).run("", allowance, {});
}

TEST(Process, RunsACommandAgainWithNewInput) {
  Process process({{"/bin/cat"}});
  EXPECT_EQ(process.run("a long text", {}, {}).out.end, "a long text");
  EXPECT_EQ(process.run("short", {}, {}).out.end, "short");
}

TEST(Process, RunsAFunctionInACopyWhoseCrashHarmsNobody) {
  const std::string word = "copied";
  const Exit exit = Process({.function = [&] {
                      write_all(STDOUT_FILENO, word);
                      std::abort();
                    }}).run("", {}, {});
  EXPECT_EQ(exit.out.end, word);
  EXPECT_EQ(exit.signature(), "SIGABRT");
}

TEST(Process, ACommandThatCannotStartHasNotSucceeded) {
  const Exit exit = Process({{"/no/such/compiler"}}).run("", {}, {});
  EXPECT_EQ(exit.start_error, ENOENT);
  EXPECT_FALSE(exit.succeeded());
}

TEST(Process, EnforcesEachLimit) {
  EXPECT_EQ(shell("while :; do :; done", {.cpu_seconds = 0.02}).excess, Excess::kCpuTime);
  EXPECT_EQ(shell("sleep 60", {.cpu_seconds = 0.02}).excess, Excess::kWallTime);
  EXPECT_EQ(shell("yes", {.output_bytes = 100}).excess, Excess::kOutput);
  EXPECT_EQ(shell("sleep 60", {.resident_bytes = 1}).excess, Excess::kMemory);
  EXPECT_EQ(Process({{"/bin/sleep", "60"}}).run("", {}, Deadline::in(0)).excess, Excess::kDeadline);
}

TEST(Process, CountsNoMemoryBeforeTheExec) {
  // An executable that is open for writing holds the child back, as a busy machine can.
  const ScratchFolder folder;
  const fs::path busy = folder.path() / "busy";
  fs::copy_file("/bin/true", busy);
  const std::ofstream writer(busy, std::ios::app);
  const std::string ballast(64 << 20, 'x');
  const Allowance allowance{.resident_bytes = ballast.size() / 2};
  EXPECT_NE(Process({{busy}}).run("", allowance, Deadline::in(0.2)).excess, Excess::kMemory);
}

TEST(Process, SetsAndRemovesVariables) {
  for (const char* name : {"SHARK_A", "SHARK_AB", "SHARKS_1", "SHARKS_2"}) setenv(name, "old", 1);
  EXPECT_EQ(shell("echo $SHARK_A,$SHARK_AB,$SHARKS_1,$SHARKS_2", {},
                  {"SHARK_A", "SHARKS_*", "SHARKS_2=n*w"})
                .out.end,
            ",old,,n*w\n");
}

TEST(Process, RepeatsARunThatWasKilledOrStoppedOnce) {
  for (const std::string signal : {"KILL", "TERM", "STOP"}) {
    const ScratchFolder scratch;
    const uint64_t before = disturbed_processes();
    const Exit exit = shell("mkdir \"$MARK\" && kill -" + signal + " $$; echo done", {},
                            {"MARK=" + (scratch.path() / "mark").string()});
    EXPECT_TRUE(exit.succeeded()) << signal;
    EXPECT_EQ(disturbed_processes(), before + 1) << signal;
  }
  EXPECT_EQ(shell("kill -KILL $$").signature(), "SIGKILL");
}

TEST(Process, OutlastsAStoppedKeeper) {
  EXPECT_EQ(shell("kill -STOP $PPID; echo done").out.end, "done\n");
}

TEST(Exit, TellsOneCrashFromAnother) {
  for (const auto& [errors, signature] : std::vector<std::pair<std::string, std::string>>{
           {"", "exit status 1"},
           {"Traceback:\n  File \"a.py\"\nIndexError: out of range\n", "exit status 1, IndexError"},
           {"Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.f\n",
            "exit status 1, java.lang.StackOverflowError"},
           {"terminate called after throwing an instance of 'std::out_of_range'\n",
            "exit status 1, std::out_of_range"},
           {"==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1",
            "heap-use-after-free"},
           {"==1==ERROR: LeakSanitizer: detected memory leaks\nSUMMARY: AddressSanitizer: 64",
            "leak"},
           {"a.c:6:1: runtime error: index 7 out of bounds for type 'int [4]'",
            "index out of bounds for type"}}) {
    Exit exit{.status = 1 << 8};
    exit.err.append(errors);
    EXPECT_EQ(exit.signature(), signature);
  }
}

}  // namespace
}  // namespace sharkcheck
