// Linked into a sanitized program. It leaves a mark after the sanitizers have started and before
// the program's own code does, so that a death before then is not held against the program.

#include <fcntl.h>
#include <sys/stat.h>

__attribute__((constructor(101))) static void mark_start(void) {
  mkdirat(AT_FDCWD, ".sharkcheck-started", 0700);
}
