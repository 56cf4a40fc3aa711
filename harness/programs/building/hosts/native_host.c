// The warm host of a C or C++ program, into which the program's object file is linked.
//
// in-process:  for each board, restores the program's data and runs its constructors, main and
//              destructors. The standard streams are in memory, so a board costs no system call.
// fork-server: runs the same in a child, with real descriptors.
//
// Where a stand-in for the C library cannot be as strict as the real one, the host exits.

#define _GNU_SOURCE
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "protocol.h"

typedef void (*Call)(void);

// From the program, through native_state.ld and objcopy.
extern char hosted_data_start[], hosted_data_end[], hosted_bss_start[], hosted_bss_end[];
extern Call hosted_init_start[], hosted_init_end[], hosted_fini_start[], hosted_fini_end[];
int hosted_main(int count, char** arguments, char** environment);

void sharkcheck_reset_streams(void) __attribute__((weak));
void sharkcheck_probe_board(void) __attribute__((weak));
int __cxa_atexit(void (*function)(void*), void* argument, void* library);

enum { kMostExitCalls = 4096, kFilledStackBytes = 4096 };

// Initialised, to be in .data and out of reach of a program that overruns its last array.
static struct {
  int in_process;
  char* arguments[2];
  char* first_data;
  const char* input;
  size_t input_left;
  struct HostOutput* output;
  int closed[3];  // By descriptor.
  jmp_buf finished;
  int exit_call_count;
  struct {
    void (*function)(void*);
    void* argument;
  } exit_calls[kMostExitCalls];
} host = {.in_process = 1};

static void require(int condition) {
  if (!condition) _exit(1);
}

static ssize_t read_board(void* unused, char* bytes, size_t size) {
  (void)unused;
  require(!host.closed[0]);
  if (size > host.input_left) size = host.input_left;
  memcpy(bytes, host.input, size);
  host.input += size;
  host.input_left -= size;
  return (ssize_t)size;
}

static ssize_t write_output(void* unused, const char* bytes, size_t size) {
  (void)unused;
  struct HostOutput* output = host.output;
  require(!host.closed[1] && size <= UINT32_MAX - output->size);
  const size_t held = output->size < kKeptOutput ? output->size : kKeptOutput;
  const size_t added = size < kKeptOutput ? size : kKeptOutput;
  const size_t kept = held + added > kKeptOutput ? kKeptOutput - added : held;
  memmove(output->end, output->end + held - kept, kept);
  memcpy(output->end + kept, bytes + size - added, added);
  output->size += size;
  return (ssize_t)size;
}

static void run_destructors(void) {
  for (Call* call = hosted_fini_end; call != hosted_fini_start;) (*--call)();
}

void hosted_exit(int status) {
  if (!host.in_process) exit(status);
  require((status & 0xff) == 0);
  while (host.exit_call_count > 0) {
    const int last = --host.exit_call_count;
    host.exit_calls[last].function(host.exit_calls[last].argument);
  }
  run_destructors();
  _longjmp(host.finished, 1);
}

int hosted_cxa_atexit(void (*function)(void*), void* argument, void* library) {
  if (!host.in_process) return __cxa_atexit(function, argument, library);
  require(host.exit_call_count < kMostExitCalls);
  host.exit_calls[host.exit_call_count].function = function;
  host.exit_calls[host.exit_call_count++].argument = argument;
  return 0;
}

int hosted_atexit(Call function) {
  return hosted_cxa_atexit((void (*)(void*))function, NULL, NULL);
}

int hosted_fclose(FILE* file) {
  if (!host.in_process) return fclose(file);
  const int descriptor = file == stdin ? 0 : file == stdout ? 1 : 2;
  require((descriptor < 2 || file == stderr) && !host.closed[descriptor]);
  if (file == stdin) __fpurge(file);
  if (file == stdout) fflush_unlocked(file);
  host.closed[descriptor] = 1;
  return 0;
}

int hosted_setvbuf(FILE* file, char* buffer, int mode, size_t size) {
  if (!host.in_process) return setvbuf(file, buffer, mode, size);
  // The program's buffer may be gone, or written over, before it is flushed.
  require(buffer == NULL && (file == stdin || file == stdout || file == stderr));
  return 0;
}

void hosted_setbuf(FILE* file, char* buffer) {
  hosted_setvbuf(file, buffer, buffer != NULL ? _IOFBF : _IONBF, BUFSIZ);
}

ssize_t hosted_read(int descriptor, void* bytes, size_t size) {
  if (!host.in_process) return read(descriptor, bytes, size);
  require(descriptor == 0);
  return read_board(NULL, bytes, size);
}

ssize_t hosted_write(int descriptor, const void* bytes, size_t size) {
  if (!host.in_process || descriptor == 2) return write(descriptor, bytes, size);
  require(descriptor == 1);
  return write_output(NULL, bytes, size);
}

// What an uninitialised local holds differs from board to board, so that a program that depends on
// one disagrees with a fresh process soon, instead of being right by the host's luck.
__attribute__((noinline)) static void fill_stack(unsigned turn) {
  static const unsigned char kFillings[] = {0x00, 0x55, 0xff};
  char stack[kFilledStackBytes];
  memset(stack, kFillings[turn % sizeof kFillings], sizeof stack);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

static void run_program(unsigned turn) {
  errno = 0;
  for (Call* call = hosted_init_start; call != hosted_init_end; ++call) (*call)();
  fill_stack(turn);
  hosted_exit(hosted_main(1, host.arguments, environ));
}

static uint64_t nanoseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * UINT64_C(1000000000) + time.tv_nsec;
}

// Returns the wall time that the program itself took.
static uint64_t run_in_process(const char* board, unsigned turn) {
  memcpy(hosted_data_start, host.first_data, hosted_data_end - hosted_data_start);
  memset(hosted_bss_start, 0, hosted_bss_end - hosted_bss_start);
  host.input = board;
  host.input_left = kBoardBytes;
  host.output->size = 0;
  memset(host.closed, 0, sizeof host.closed);
  __fpurge(stdin);
  clearerr_unlocked(stdin);
  clearerr_unlocked(stdout);
  if (sharkcheck_reset_streams) sharkcheck_reset_streams();
  const uint64_t start = nanoseconds(CLOCK_MONOTONIC);
  if (_setjmp(host.finished) == 0) run_program(turn);
  const uint64_t end = nanoseconds(CLOCK_MONOTONIC);
  fflush_unlocked(stdout);
  return end - start;
}

// The harness can then tell the program's own crash from a kill from outside.
static void end_like(int status) {
  if (WIFSIGNALED(status)) raise(WTERMSIG(status));
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

static void run_in_child(const char* board, unsigned turn, struct Exchange* exchange) {
  require(pwrite(0, board, kBoardBytes, 0) == kBoardBytes && lseek(0, 0, SEEK_SET) == 0);
  require(ftruncate(1, 0) == 0);
  const pid_t child = fork();
  if (child == 0) {
    for (int own = kExchangeFile; own <= kAnswerPipe; ++own) close(own);
    atexit(run_destructors);
    run_program(turn);
  }
  int status = 0;
  struct rusage usage;
  require(child > 0 && wait4(child, &status, 0, &usage) == child);
  if (status != 0) end_like(status);
  require((uint64_t)usage.ru_maxrss * 1024 <= exchange->memory_limit);
  const off_t size = lseek(1, 0, SEEK_END);
  require(pread(1, host.output->end, kKeptOutput, size > kKeptOutput ? size - kKeptOutput : 0) >=
          0);
  host.output->size = size;
}

static void run_batch(struct Exchange* exchange) {
  static unsigned turn;
  const uint64_t wall_before = nanoseconds(CLOCK_MONOTONIC);
  const uint64_t cpu_before = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  uint64_t in_program = 0;
  for (uint32_t at = 0; at < exchange->count; ++at) {
    host.output = &exchange->outputs[at];
    if (host.in_process) {
      in_program += run_in_process(exchange->boards[at], turn++);
    } else {
      run_in_child(exchange->boards[at], turn++, exchange);
    }
    if (sharkcheck_probe_board) sharkcheck_probe_board();
    __atomic_store_n(&exchange->done, at + 1, __ATOMIC_RELEASE);
  }
  // Reading the CPU clock is a system call, so the batch's CPU time is shared out by wall time.
  const double cpu = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before;
  exchange->program_nanoseconds = cpu * in_program / (nanoseconds(CLOCK_MONOTONIC) - wall_before);
}

static void prepare_in_process(void) {
  const size_t size = hosted_data_end - hosted_data_start;
  host.first_data = malloc(size + 1);
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_board});
  stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
  require(host.first_data != NULL && stdin != NULL && stdout != NULL);
  memcpy(host.first_data, hosted_data_start, size);
  __fsetlocking(stdin, FSETLOCKING_BYCALLER);
  __fsetlocking(stdout, FSETLOCKING_BYCALLER);
}

int main(int count, char** arguments) {
  struct Exchange* exchange =
      mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED, kExchangeFile, 0);
  require(count == 2 && exchange != MAP_FAILED);
  host.arguments[0] = arguments[0];
  host.in_process = strcmp(arguments[1], "in-process") == 0;
  if (host.in_process) prepare_in_process();
  const char ready = kReady;
  char order = 0;
  while (write(kAnswerPipe, &ready, 1) == 1 && read(kOrderPipe, &order, 1) == 1) {
    run_batch(exchange);
  }
  _exit(0);
}
