// Writes the trace. The file is mapped, so it is whole however the program ends, and what is not
// yet used of it is blank lines.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { kMostTraceBytes = 64 << 20, kTraceGrowth = 256 << 10, kLongestEvent = 512 };

static int trace_file;
static char* trace_text;
static size_t trace_used, trace_size;

/// System calls are made directly, as the program may have a global called "open" or "write".
static void start_trace(int file) {
  trace_file = file;
  trace_text = mmap(NULL, kMostTraceBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}

static void end_overlong_trace(void) {
  trace_text[trace_used] = 'T';
  syscall(SYS_exit_group, 0);
}

__attribute__((format(printf, 1, 2))) static void send_event(const char* format, ...) {
  if (trace_used + 2 * kLongestEvent > trace_size) {
    if (trace_size == kMostTraceBytes) end_overlong_trace();
    syscall(SYS_ftruncate, trace_file, trace_size + kTraceGrowth);
    memset(trace_text + trace_size, '\n', kTraceGrowth);
    trace_size += kTraceGrowth;
  }
  char event[kLongestEvent];
  va_list arguments;
  va_start(arguments, format);
  const int wanted = vsnprintf(event, sizeof event, format, arguments);
  va_end(arguments);
  const size_t length = wanted < kLongestEvent ? wanted : kLongestEvent - 1;
  memcpy(trace_text + trace_used, event, length);
  trace_used += length + 1;
}
