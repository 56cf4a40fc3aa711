// Programs that do not simply print a number and end.

#include <sys/wait.h>

#include <csignal>

#include "harness/programs/running/reply.h"
#include "support/text.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

class Misbehaviour : public ProgramTest {
 protected:
  Misbehaviour() { options.warm = false; }

  Reply shell(const std::string& command) { return reply_of(Recipe::for_command(command)); }

  /// Starts a grandchild in a session of its own, which writes its process number to a file.
  std::string start_stray() const {
    return "setsid sh -c 'echo $$ >\"$0\"; exec sleep 60' " + shell_quote(stray_file_.string()) +
           " & until [ -s " + shell_quote(stray_file_.string()) + " ]; do sleep 0.01; done; ";
  }

  pid_t await_stray() const {
    EXPECT_TRUE(eventually([&] { return fs::exists(stray_file_) && !fs::is_empty(stray_file_); }));
    return std::stoi(read_file(stray_file_));
  }

  template <class Condition>
  static bool eventually(Condition holds) {
    const Deadline deadline = Deadline::in(20);
    while (!holds() && !deadline.passed()) usleep(5000);
    return holds();
  }

  /// Runs `work` in a harness of its own, and sends that `signal` once the stray has started.
  /// Returns the harness's wait status.
  template <class Work>
  int signal_harness(int signal, Work work) {
    const pid_t harness = fork();
    if (harness == 0) {
      setenv("TMPDIR", folder.path().c_str(), 1);
      catch_interrupts();
      _exit(work() ? 0 : 1);
    }
    const pid_t stray = await_stray();
    kill(harness, signal);
    int status = 0;
    waitpid(harness, &status, 0);
    EXPECT_TRUE(eventually([&] { return kill(stray, 0) != 0; }));
    return status;
  }

  void expect_no_scratch_left() const {
    for (const auto& entry : fs::directory_iterator(folder.path())) {
      EXPECT_FALSE(entry.is_directory()) << entry.path();
    }
  }

 private:
  fs::path stray_file_ = folder.path() / "stray";
};

TEST(Output, IsAnAnswerOnlyIfAJudgeWouldTakeIt) {
  struct Row {
    const char* output;
    std::optional<Kind> fault;
    std::optional<int64_t> answer;
  };
  for (const Row& row : std::vector<Row>{{" \r\n33 \r\n\n", std::nullopt, 33},
                                         {"-1", std::nullopt, -1},
                                         {"0", std::nullopt, 0},
                                         {"", Kind::kNoAnswer},
                                         {"None", Kind::kNoAnswer},
                                         {"33.0", Kind::kNoAnswer},
                                         {"033", Kind::kNoAnswer},
                                         {"99999999999999999999", Kind::kNoAnswer},
                                         {"1 2\n33", Kind::kExtraOutput, 33},
                                         {"----33", Kind::kExtraOutput, 33},
                                         {"best=33.\ndone", Kind::kExtraOutput, 33}}) {
    const Reply reply = read_output(row.output, false, false);
    EXPECT_EQ(reply.fault, row.fault) << row.output;
    EXPECT_EQ(reply.answer, row.answer) << row.output;
  }
  EXPECT_EQ(read_output("33", true, true).fault, Kind::kNoAnswer);
}

TEST_F(Misbehaviour, DebugPrints) {
  EXPECT_THAT(shell("echo step 1; echo 33").detail, HasSubstr("--ignore-debug"));
  EXPECT_EQ(shell("echo step 1 >&2; echo 33").fault, std::nullopt);
  EXPECT_EQ(shell("echo x; yes '' | head -n 300000; echo 33").fault, Kind::kExtraOutput);
  limits.ignore_debug = true;
  const Reply reply = shell("seq 100000; echo 33");
  EXPECT_EQ(reply.fault, std::nullopt);
  EXPECT_EQ(reply.answer, 33);
  EXPECT_LT(reply.output.size(), 1000);
}

TEST_F(Misbehaviour, CrashesShowTheirCauseAndStandardError) {
  const Reply exited = shell("echo 33; printf 'oh \\033no' >&2; exit 3");
  EXPECT_EQ(exited.fault, Kind::kCrash);
  EXPECT_THAT(exited.detail, testing::AllOf(HasSubstr("status 3"), HasSubstr("oh \\x1bno")));
  // Filling the whole stack takes longer than the judge's limit where page faults are slow.
  limits.time_limit = 60;
  const Reply overflowed = reply_of(build(
      "a.c", "int f(volatile int n) { return f(n + 1) / n + n; }\n" + c_program("n = f(n);")));
  EXPECT_EQ(overflowed.fault, Kind::kCrash);
  EXPECT_THAT(overflowed.detail, HasSubstr("SIGSEGV"));
}

TEST_F(Misbehaviour, SignalsThatTheHarnessIgnoresAreNotIgnored) {
  const auto before = signal(SIGPIPE, SIG_IGN);
  EXPECT_THAT(shell("kill -PIPE $$; echo 1").detail, HasSubstr("SIGPIPE"));
  signal(SIGPIPE, before);
}

TEST_F(Misbehaviour, TheUsersEnvironmentDoesNotChangeWhatIsPrinted) {
  setenv("FORCE_COLOR", "1", 1);
  setenv("PYTHONUNBUFFERED", "1", 1);
  EXPECT_EQ(reply_of(build("a.js", "console.log(33)")).output, "33");
  EXPECT_EQ(reply_of(build("a.py", "import os\nprint(33)\nos._exit(0)")).output, "");
  unsetenv("FORCE_COLOR");
  unsetenv("PYTHONUNBUFFERED");
}

TEST_F(Misbehaviour, LoopsAndSleepsTimeOut) {
  limits.time_limit = 0.05;
  for (const char* command : {"while :; do :; done", "(while :; do :; done) | cat", "sleep 60"}) {
    const Reply reply = shell(command);
    EXPECT_EQ(reply.fault, Kind::kTimeout) << command;
    EXPECT_THAT(reply.detail, HasSubstr("0.05 s"));
  }
  EXPECT_EQ(shell("sleep 0.2; echo 1").fault, std::nullopt);
}

TEST_F(Misbehaviour, ADeadlineIsNoTimeout) {
  Runner runner(Recipe::for_command("sleep 60"), limits);
  EXPECT_FALSE(runner.run_fresh(known_boards()[0].board, Deadline::in(0.05)));
  EXPECT_THAT(runner.run(some_boards(), Deadline::in(0.05)), IsEmpty());
}

TEST_F(Misbehaviour, WaitingForMoreInputMeetsItsEnd) {
  EXPECT_THAT(reply_of(build("a.py", "for _ in range(5): input()")).detail, HasSubstr("EOFError"));
  EXPECT_EQ(shell("cat >/dev/null").fault, Kind::kNoAnswer);
}

TEST_F(Misbehaviour, AFloodIsCutOffEvenWhenDebugPrintsAreIgnored) {
  limits.ignore_debug = true;
  const Reply reply = shell("yes 33");
  EXPECT_EQ(reply.fault, Kind::kFlood);
  EXPECT_FALSE(reply.answer);
  EXPECT_THAT(reply.detail, HasSubstr("16 MB"));
}

TEST_F(Misbehaviour, MemoryHogs) {
  limits.memory_limit = 32 * kMegabyte;
  limits.time_limit = 20;
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.c", c_program("for (;;) { volatile char* p = malloc(4000); *p = 1; }")},
           {"a.cpp", "int main() { char* volatile p = new char[1ull << 60]; return !p; }"},
           {"a.py", "a = [0] * 10**17"},
           {"a.js", "const a = []; for (;;) a.push([1, 2, 3]);"},
           {"a.java", java_program("n = new int[20000000].length;")}}) {
    const Reply reply = reply_of(build(name, text));
    EXPECT_EQ(reply.fault, Kind::kMemory) << name << reply.detail;
    EXPECT_THAT(reply.detail, HasSubstr("32 MB"));
  }
}

TEST_F(Misbehaviour, TheHarnessesOwnMemoryIsNotCounted) {
  const std::string ballast(64 * kMegabyte, 'x');
  limits.memory_limit = 32 * kMegabyte;
  EXPECT_EQ(shell("echo 1").fault, std::nullopt) << ballast.size();
}

TEST_F(Misbehaviour, SanitizersReportApartAndIgnoreLeaks) {
  options.sanitize = true;
  EXPECT_EQ(reply_of(build("a.c", c_program("void* volatile p = malloc(9); p = 0;"))).answer, 7);
  const Reply undefined = reply_of(build("b.c", c_program("int a[4] = {0}; n = a[n];")));
  EXPECT_EQ(undefined.fault, Kind::kSanitizer);
  EXPECT_THAT(undefined.detail, HasSubstr("b.c:6"));
  const Reply freed =
      reply_of(build("c.c", c_program("int* volatile p = malloc(4); free(p); n = *p;")));
  EXPECT_EQ(freed.fault, Kind::kSanitizer);
  EXPECT_THAT(freed.detail, HasSubstr("heap-use-after-free"));
  EXPECT_THAT(build_error("a.py", ""), HasSubstr("only C and C++"));
}

TEST_F(Misbehaviour, AChildLeftRunningIsKilled) {
  EXPECT_EQ(shell(start_stray() + "echo 33").answer, 33);
  EXPECT_NE(kill(await_stray(), 0), 0);
}

TEST_F(Misbehaviour, NothingOutlivesAKilledHarness) {
  const int status = signal_harness(SIGKILL, [&] { return shell(start_stray() + "wait").answer; });
  EXPECT_TRUE(WIFSIGNALED(status));
}

TEST_F(Misbehaviour, AnInterruptEndsARunInOrder) {
  const auto run = [&] {
    Runner runner(Recipe::for_command(start_stray() + "wait"), limits);
    return runner.run(some_boards(), Deadline()).empty();
  };
  EXPECT_EQ(signal_harness(SIGINT, run), 0);
  expect_no_scratch_left();
}

TEST_F(Misbehaviour, AnInterruptEndsABuildInOrder) {
  options.cxx = write("slow-compiler", "#!/bin/sh\n" + start_stray() + "wait\n");
  fs::permissions(options.cxx, fs::perms::owner_all);
  const auto compile = [&] { return build_error("a.cpp", "") == "the build was interrupted"; };
  EXPECT_EQ(signal_harness(SIGINT, compile), 0);
  expect_no_scratch_left();
}

}  // namespace
}  // namespace sharkcheck
