// Linked into a C or C++ program that calls freopen(). The standard streams already are what the
// program wants them to be, and leaving them alone lets it run in process.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

FILE* freopen(const char* path, const char* mode, FILE* stream) {
  if (stream == stdin || stream == stdout || stream == stderr) return stream;
  return ((__typeof__(&freopen))dlsym(RTLD_NEXT, "freopen"))(path, mode, stream);
}

FILE* freopen64(const char* path, const char* mode, FILE* stream) {
  return freopen(path, mode, stream);
}
