// Preloaded into the harness, it makes system calls fail as on a machine that is out of room.
// FAILING_CALLS="NAME FIRST COUNT" fails so many calls of one function, from the FIRST on, counted
// over the harness and its forks. The name "stop" has a child stopped just before its execve().
// The name "clock" puts the steady clock an hour ahead for each byte in the file `runs`.

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace {

char name[16];
long first = 0;
long count = 0;
long* calls = nullptr;

__attribute__((constructor)) void read_plan() {
  const char* plan = std::getenv("FAILING_CALLS");
  if (plan == nullptr || std::sscanf(plan, "%15s %ld %ld", name, &first, &count) != 3) std::abort();
  calls = static_cast<long*>(
      mmap(nullptr, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  unsetenv("LD_PRELOAD");
}

bool fails(const char* function, int error) {
  if (calls == nullptr || std::strcmp(function, name) != 0) return false;
  const long number = __atomic_fetch_add(calls, 1, __ATOMIC_RELAXED);
  if (number < first || number >= first + count) return false;
  errno = error;
  return true;
}

template <class Function>
Function* real(const char* function) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, function));
}

}  // namespace

extern "C" {

pid_t fork() noexcept {
  static auto* const next = real<pid_t()>("fork");
  return fails("fork", EAGAIN) ? -1 : next();
}

// Looked up early, since a child of vfork() must not take the loader's lock.
static auto* const next_execve = real<int(const char*, char* const*, char* const*)>("execve");

int execve(const char* path, char* const* arguments, char* const* environment) noexcept {
  if (fails("stop", 0)) kill(getpid(), SIGSTOP);
  return fails("execve", ENOMEM) ? -1 : next_execve(path, arguments, environment);
}

ssize_t write(int descriptor, const void* bytes, size_t size) {
  static auto* const next = real<ssize_t(int, const void*, size_t)>("write");
  return descriptor > 2 && fails("write", ENOSPC) ? -1 : next(descriptor, bytes, size);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  static auto* const next = real<int(clockid_t, timespec*)>("clock_gettime");
  const int result = next(clock, time);
  struct stat runs {};
  if (clock == CLOCK_MONOTONIC && std::strcmp(name, "clock") == 0 && stat("runs", &runs) == 0)
    time->tv_sec += 3600 * runs.st_size;
  return result;
}

int fsync(int descriptor) {
  static auto* const next = real<int(int)>("fsync");
  return fails("fsync", EIO) ? -1 : next(descriptor);
}
}
