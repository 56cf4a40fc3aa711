// Screens the candidates in a C or C++ program, as screen.h describes. It runs before the program's
// own constructors, and each run on a board is a child that goes on from here into the program.
// System calls are made directly, since the program may have a global called "read" or "fork".

#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kBoardBytes = 71, kMostBoards = 1024, kKeptOutput = 64, kStackBytes = 1 << 19 };
enum { kStepsToStart = 1500000, kStepsABite = 100000, kOutOfSteps = 113 };

/// The candidate that is switched on.
int sharkcheck_pick;

static char job[1 << 18];
static long steps_left;

/// The compiler puts a call of this in each basic block of the program.
void __sanitizer_cov_trace_pc(void) {
  if (--steps_left == 0) syscall(SYS_exit_group, kOutOfSteps);
}

/// Returns 0 in the child, and otherwise the mark.
static char run_board(char* line) {
  const long answer = strtol(line, &line, 10);
  steps_left = kStepsToStart + kStepsABite * strtol(line, &line, 10);
  char board[kBoardBytes];
  for (int at = 0; at < kBoardBytes; ++at) board[at] = line[at + 1] == ',' ? '\n' : line[at + 1];
  syscall(SYS_pwrite64, 0, board, sizeof board, 0L);
  syscall(SYS_lseek, 0, 0L, SEEK_SET);
  syscall(SYS_ftruncate, 1, 0L);
  syscall(SYS_lseek, 1, 0L, SEEK_SET);
  const long child = syscall(SYS_clone, SIGCHLD, 0L, 0L, 0L, 0L);
  if (child == 0) return 0;
  int status = 0;
  if (child < 0 || syscall(SYS_wait4, child, &status, 0, NULL) < 0) _exit(1);
  if (status != 0) return WEXITSTATUS(status) == kOutOfSteps ? '!' : '-';

  char output[kKeptOutput + 1] = {0};
  const long size = syscall(SYS_lseek, 1, 0L, SEEK_END);
  long at = syscall(SYS_pread64, 1, output, (long)kKeptOutput,
                    size > kKeptOutput ? size - kKeptOutput : 0L);
  while (at > 0 && output[at - 1] <= ' ') --at;
  while (at > 0 && output[at - 1] > ' ') --at;
  return at >= 0 && strtol(output + at, NULL, 10) == answer ? '+' : '-';
}

__attribute__((constructor(101))) static void screen(void) {
  syscall(SYS_read, 0, job, sizeof job - 1);
  const long marks_file = syscall(SYS_dup, 1);
  syscall(SYS_ftruncate, 0, 0L);
  syscall(SYS_dup3, syscall(SYS_memfd_create, "screen", 0), 1, 0);
  syscall(SYS_dup3, syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY), 2, 0);

  // Endless recursion must end soon.
  const struct rlimit stack = {kStackBytes, kStackBytes};
  syscall(SYS_prlimit64, 0, RLIMIT_STACK, &stack, NULL);

  char* picks = NULL;
  const long misses_allowed = strtol(job, &picks, 10);
  char* const boards = strchr(++picks, '\n');
  while (picks < boards) {
    sharkcheck_pick = (int)strtol(picks, &picks, 10);
    char marks[kMostBoards + 2] = "=";
    long count = 1;
    long left = misses_allowed;
    for (char* end = boards; end[1] != 0 && left > 0 && count <= kMostBoards;
         end = strchr(end + 1, '\n')) {
      const char mark = run_board(end + 1);
      if (mark == 0) return;
      marks[count++] = mark;
      left -= mark == '+' ? 0 : mark == '-' ? 1 : 4;
    }
    marks[count++] = '\n';
    syscall(SYS_write, marks_file, marks, count);
  }
  _exit(0);
}
