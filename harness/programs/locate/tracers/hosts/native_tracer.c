// Linked into a C or C++ program whose assembly calls sharkcheck_hook at the start of each
// statement and before each return. Reports its variables as tracers.h describes.

#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

#include "native_containers.h"

typedef const struct TracedVariable* Variable;

struct Local {
  int is_declared;
  /// These two count only in the first variable of each name.
  Variable shown;
  struct Slot slot;
};

struct Frame {
  const struct TracedFunction* function;
  char* base;
  long id;
  int line;
  uint64_t code;
  struct Local* locals;
};

/// A line can hardly change what only frames further out can reach. If it does, the change is
/// reported when they are returned to.
enum { kWatchedFrames = 3, kSignalStackBytes = 1 << 20 };

static const struct TracedFunction* functions;
static const struct TracedVariable *variables, *globals;
static struct Slot* global_slots;
static struct Frame* frames;
static int depth, lines_run;
static volatile sig_atomic_t is_reporting;

static void refresh_global(int index) {
  const Variable global = &globals[index];
  struct Slot* slot = &global_slots[index];
  const char* address = (const char*)global->offset;  // NOLINT(performance-no-int-to-ptr)
  set_slot(0, slot, (struct Key){names + global->name},
           value_at(address, types + global->type, slot->object));
}

static const char* address_of(Variable variable, const struct Frame* frame) {
  const char* address = frame->base + variable->offset;
  for (int hop = 0; hop < variable->hop_count; ++hop) {
    address = pointer_at(address) + variable->hops[hop];
  }
  return address;
}

/// Lets go of what a name stood for. A result or a capture belongs to another frame, and lives on.
static void release(struct Local* local) {
  const Variable variable = local->shown;
  if (variable == NULL || (variable->hop_count > 0 && !variable->is_parameter)) return;
  const int kind = types[variable->type].kind;
  if (kind != kPointerType && kind != kReferenceType) forget(local->slot.object);
}

static void refresh_frame(struct Frame* frame, int next_line) {
  const Variable own = variables + frame->function->first_variable;
  const int count = frame->function->variable_count;
  for (int first = 0, at = 0; first < count; first = at) {
    Variable shown = NULL;
    for (; at < count && own[at].name == own[first].name; ++at) {
      int* is_declared = &frame->locals[at].is_declared;
      *is_declared = frame->code >= own[at].start && frame->code < own[at].end &&
                     (*is_declared || own[at].is_parameter || frame->line == own[at].line ||
                      next_line > own[at].line);
      if (*is_declared && shown == NULL) shown = &own[at];
    }
    struct Local* local = &frame->locals[first];
    // A variable that is only hidden by another of its name lives on.
    if (local->shown != NULL && !frame->locals[local->shown - own].is_declared) release(local);
    local->shown = shown;
    set_slot(frame->id, &local->slot, (struct Key){names + own[first].name},
             shown == NULL
                 ? (struct Slot){0}
                 : value_at(address_of(shown, frame), types + shown->type, local->slot.object));
  }
}

/// Reports what has changed, in the globals and in the frames up to `end`.
static void report_changes(int end, int next_line) {
  ++visit;
  for (int at = 0; at < tables->global_count; ++at) refresh_global(at);
  for (int at = depth > kWatchedFrames ? depth - kWatchedFrames : 0; at < end; ++at) {
    refresh_frame(&frames[at], at == depth - 1 ? next_line : 0);
  }
}

static void start_line(struct Frame* frame, int line) {
  frame->line = line;
  send_event("L %d", line);
  if (++lines_run == tables->most_lines) end_overlong_trace();
}

static void leave_frame(struct Slot result) {
  struct Frame* frame = &frames[--depth];
  for (int at = 0; at < frame->function->variable_count; ++at) release(&frame->locals[at]);
  send_event(result.is_set ? "R %ld" : "R _", result.value);
}

static void enter_frame(const struct TracedFunction* function, char* base, uint64_t code) {
  report_changes(depth, 0);
  struct Frame* frame = &frames[depth++];
  const size_t size = function->variable_count * sizeof(struct Local);
  struct Local* locals = memset(enlarge(&tracer_heap, frame->locals, size), 0, size);
  *frame = (struct Frame){function, base, ++last_id, 0, code, locals};
  // What earlier calls left on the stack would look like the program's state.
  for (int at = 0; at < function->variable_count; ++at) {
    const Variable variable = &variables[function->first_variable + at];
    if (variable->is_parameter || variable->hop_count > 0) continue;
    memset(base + variable->offset, kUnsetByte, types[variable->type].size);
  }
  send_event("C %ld %s", frame->id, names + function->name);
  start_line(frame, function->line);
  refresh_frame(frame, 0);
}

static void report_signal(int number) {
  if (!is_reporting) report_changes(depth, 0);
  send_event("X %s", strsignal(number));
  syscall(SYS_kill, syscall(SYS_getpid), number);
}

static void report_exit(void) {
  if (depth > 0) report_changes(depth, 0);
}

static void catch_endings(void) {
  const stack_t stack = {.ss_sp = allocate(&tracer_heap, kSignalStackBytes, 16),
                         .ss_size = kSignalStackBytes};
  sigaltstack(&stack, NULL);
  const struct sigaction action = {.sa_handler = report_signal,
                                   .sa_flags = SA_ONSTACK | SA_RESETHAND};
  const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  for (size_t at = 0; at < sizeof fatal / sizeof *fatal; ++at) sigaction(fatal[at], &action, NULL);
  atexit(report_exit);
}

static int open_named(const char* variable, int flags) {
  const int file = (int)syscall(SYS_openat, AT_FDCWD, getenv(variable), flags, 0600);
  if (file >= 0) return file;
  perror(variable);
  abort();
}

static void load_tables(void) {
  const int file = open_named("SHARKCHECK_TABLES", O_RDONLY);
  tables = mmap(NULL, syscall(SYS_lseek, file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
  functions = (const struct TracedFunction*)(tables + 1);
  variables = (Variable)(functions + tables->function_count);
  globals = variables + tables->variable_count - tables->global_count;
  types = (Type)(variables + tables->variable_count);
  fields = (const struct TracedField*)(types + tables->type_count);
  names = (const char*)(fields + tables->field_count);
}

/// The trace starts with main, when every global has its initial value.
static void start_tracing(const char* base) {
  stack_high = base;
  frames = allocate(&tracer_heap, tables->most_lines * sizeof(struct Frame), 8);
  global_slots = allocate(&tracer_heap, tables->global_count * sizeof(struct Slot), 8);
  start_trace(open_named("SHARKCHECK_TRACE", O_RDWR | O_CREAT | O_TRUNC));
  catch_endings();
  ++visit;
  for (int at = 0; at < tables->global_count; ++at) {
    send_event("L %d", globals[at].line);
    refresh_global(at);
  }
}

static const struct TracedFunction* function_at(uint64_t code) {
  for (int at = 0; at < tables->function_count; ++at) {
    if (code >= functions[at].start && code < functions[at].end) return &functions[at];
  }
  return NULL;
}

static void on_statement(const struct TracedFunction* function, int line, uint64_t code,
                         char* base) {
  // An exception or a longjmp leaves frames without a return.
  while (depth > 0 && frames[depth - 1].base < base) leave_frame((struct Slot){0});
  if (depth == 0 || frames[depth - 1].base != base) {
    enter_frame(function, base, code);
    if (line != function->line && line != kBraceHook) start_line(&frames[depth - 1], line);
    return;
  }
  struct Frame* frame = &frames[depth - 1];
  const int is_new_line = line != frame->line || code <= frame->code;
  if (line == kBraceHook) return report_changes(depth, 0);
  frame->code = code;
  if (!is_new_line) return;
  report_changes(depth, line);
  start_line(frame, line);
}

static void on_return(const struct TracedFunction* function, uint64_t result) {
  if (depth == 0 || frames[depth - 1].function != function) return;
  // Its own variables are already gone from the stack.
  report_changes(depth - 1, 0);
  const Type type = types + function->result_type;
  leave_frame(type->kind == kNumberType ? number_at((const char*)&result, type) : (struct Slot){0});
}

__attribute__((used)) static void on_hook(int line, uint64_t code, char* base, uint64_t result) {
  if (tables == NULL) load_tables();
  const struct TracedFunction* function = function_at(code);
  if (function == NULL || (depth == 0 && function != functions + tables->main_function)) return;
  is_reporting = 1;
  stack_low = __builtin_frame_address(0);
  if (frames == NULL) start_tracing(base);
  if (line == kReturnHook) {
    on_return(function, result);
  } else {
    on_statement(function, line, code, base);
  }
  is_reporting = 0;
}

// Takes the line on the stack, and leaves every register and flag as it was.
__asm__(
    ".pushsection .text\n"
    ".globl sharkcheck_hook\n"
    "sharkcheck_hook:\n"
    "  pushfq\n"
    "  .irp name, rax, rbx, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n"
    "    pushq %\\name\n"
    "  .endr\n"
    "  movq %rsp, %rbx\n"
    "  andq $-16, %rsp\n"
    "  subq $512, %rsp\n"
    "  fxsave64 (%rsp)\n"
    "  movq 96(%rbx), %rdi\n"
    "  movq 88(%rbx), %rsi\n"
    "  movq %rbp, %rdx\n"
    "  movq %rax, %rcx\n"
    "  call on_hook\n"
    "  fxrstor64 (%rsp)\n"
    "  movq %rbx, %rsp\n"
    "  .irp name, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rbx, rax\n"
    "    popq %\\name\n"
    "  .endr\n"
    "  popfq\n"
    "  ret $8\n"
    ".popsection\n");
