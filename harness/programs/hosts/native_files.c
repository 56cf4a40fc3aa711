// Linked into a C or C++ program that opens files by name. Whatever it reads is the board, and
// whatever it writes lands in the current folder.

#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_redirected(const char* path, int flags) {
  char local[256];
  const int is_system = strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0 ||
                        strncmp(path, "/sys/", 5) == 0;
  if (!is_system) {
    const char* name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') --name;
    snprintf(local, sizeof local, "_%s", name);
    path = (flags & O_CREAT) != 0 || access(local, F_OK) == 0 ? local : "/dev/stdin";
  }
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0600);
}

// The program comes first: one of its own globals may be called "open".
#define REPLACEABLE __attribute__((weak))

REPLACEABLE int open(const char* path, int flags, ...) { return open_redirected(path, flags); }
REPLACEABLE int open64(const char* path, int flags, ...) { return open_redirected(path, flags); }

FILE* fopen(const char* path, const char* mode) {
  int flags = strchr(mode, '+') != NULL ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY;
  if (mode[0] != 'r') flags |= O_CREAT | (mode[0] == 'a' ? O_APPEND : O_TRUNC);
  const int descriptor = open_redirected(path, flags);
  return descriptor < 0 ? NULL : fdopen(descriptor, mode);
}

FILE* fopen64(const char* path, const char* mode) { return fopen(path, mode); }

// The standard streams already are what the program wants them to be.
FILE* freopen(const char* path, const char* mode, FILE* stream) {
  if (path == NULL || stream == stdin || stream == stdout || stream == stderr) return stream;
  FILE* file = fopen(path, mode);
  if (file == NULL) return NULL;
  fflush(stream);
  dup2(fileno(file), fileno(stream));
  fclose(file);
  clearerr(stream);
  return stream;
}

FILE* freopen64(const char* path, const char* mode, FILE* stream) {
  return freopen(path, mode, stream);
}
