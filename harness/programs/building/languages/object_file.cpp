#include "harness/programs/building/languages/object_file.h"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <memory>

#include "harness/programs/building/recipe.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Beyond this, forking is cheaper than restoring.
constexpr uint64_t kMostRestoredBytes = 4 * kMegabyte;

/// C functions that keep nothing from one call to the next, or whose state the host resets.
constexpr std::string_view kRerunnable =
    "stdin stdout stderr scanf fscanf sscanf vscanf vfscanf getchar getc fgetc fgets gets getline "
    "getdelim fread ungetc feof ferror uflow overflow printf fprintf sprintf snprintf vprintf "
    "vfprintf vsprintf vsnprintf puts fputs putchar putc fputc fwrite fflush perror freopen "
    "freopen64 fclose setbuf setvbuf read write exit atexit abort assert_fail stack_chk_fail "
    "stack_chk_guard malloc calloc realloc free memcpy memmove memset memcmp memchr bcmp bzero "
    "strlen strcpy stpcpy strncpy strcat strcmp strncmp strchr strrchr strstr strdup atoi atol "
    "strtol strtoll strtoul strtoull strtod qsort bsearch abs labs llabs pow sqrt floor ceil round "
    "fabs fmax fmin log log2 log10 exp tolower toupper isdigit isspace ctype_b_loc "
    "ctype_tolower_loc ctype_toupper_loc errno_location popcountdi2 divti3 modti3 dso_handle "
    "gxx_personality_v0 dynamic_cast Unwind_Resume GLOBAL_OFFSET_TABLE_ libc_single_threaded";

/// Parts of the names of C++ library functions that reach beyond the program's own data.
constexpr std::string_view kStatefulCxx =
    "thread filebuf fstream basic_file random_device chrono locale6global filesystem 3pmr "
    "set_new_handler set_terminate wcin wcout 5imbue 6xalloc register_callback";

constexpr std::string_view kStartsProcesses =
    "fork vfork clone system popen posix_spawn posix_spawnp daemon syscall";

constexpr const char* kUnsyncs = "_ZNSt8ios_base15sync_with_stdioEb";

/// The three layers through which a program can reach standard input, or standard output.
struct Layers {
  std::string_view descriptor, stdio, stream;
};
constexpr Layers kInput{"read",
                        "scanf fscanf vscanf vfscanf getchar getc fgetc fgets gets getline "
                        "getdelim fread ungetc feof uflow",
                        "ZSt3cin"};
constexpr Layers kOutput{"write", "stdout printf vprintf puts putchar", "ZSt4cout"};

bool contains_any(std::string_view name, std::string_view parts) {
  return std::ranges::any_of(split(parts, ' '), [&](auto part) { return contains(name, part); });
}

/// "scanf" for "__isoc99_scanf", "printf" for "__printf_chk".
std::string_view plain_name(std::string_view name) {
  if (name == "_exit" || name == "__read_chk") return name;
  while (name.starts_with('_')) name.remove_prefix(1);
  if (name.starts_with("isoc")) name.remove_prefix(name.find('_') + 1);
  for (const std::string_view suffix : {"_chk", "_unlocked"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

bool is_rerunnable(std::string_view name) {
  if (name.starts_with("__sanitizer_cov_")) return true;
  if (name.starts_with("_Z") || name.starts_with("__cxa_"))
    return !contains_any(name, kStatefulCxx);
  return is_among(plain_name(name), kRerunnable);
}

/// Whether two buffers stand before one file, so that it matters when each is filled or flushed.
bool mixes(const std::set<std::string>& imports, const Layers& layers) {
  const auto uses = [&](std::string_view names) {
    return std::any_of(imports.begin(), imports.end(),
                       [&](const std::string& name) { return is_among(plain_name(name), names); });
  };
  if (uses(layers.descriptor)) return uses(layers.stdio) || uses(layers.stream);
  return imports.contains(kUnsyncs) && uses(layers.stdio) && uses(layers.stream);
}

std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;  // Or a C function "f" would read as the type float.
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

}  // namespace

ObjectFile::ObjectFile(const fs::path& path) {
  const Descriptor file = open_for_reading(path);
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ, nullptr),
                                                elf_end);
  if (elf_kind(elf.get()) != ELF_K_ELF)
    throw BuildError(say("the compiler did not make an ELF file"));
  Elf_Scn* section = nullptr;
  for (GElf_Shdr header; gelf_getshdr(section = elf_nextscn(elf.get(), section), &header);) {
    if ((header.sh_flags & SHF_WRITE) != 0) writable_bytes += header.sh_size;
    if ((header.sh_flags & SHF_TLS) != 0) has_thread_locals = true;
    if (header.sh_type != SHT_SYMTAB) continue;
    GElf_Sym symbol;
    for (int at = 1; gelf_getsym(elf_getdata(section, nullptr), at, &symbol); ++at) {
      const char* name = elf_strptr(elf.get(), header.sh_link, symbol.st_name);
      if (symbol.st_shndx == SHN_UNDEF && name != nullptr) imports.emplace(name);
    }
  }
}

bool ObjectFile::opens_files() const {
  return std::any_of(imports.begin(), imports.end(), [](const std::string& name) {
    return is_among(name, "fopen fopen64 freopen freopen64 open open64") ||
           contains_any(name, "basic_filebuf basic_ifstream basic_ofstream basic_fstream");
  });
}

bool ObjectFile::prints_out_of_order() const {
  return imports.contains(kUnsyncs) && mixes(imports, kOutput);
}

Message ObjectFile::why_not_forkable() const {
  for (const std::string& name : imports) {
    if (is_among(name, kStartsProcesses)) return say("the program calls {name}", {{"name", name}});
  }
  return "";
}

Message ObjectFile::why_not_rerunnable() const {
  if (has_thread_locals) return say("the program has thread-local variables");
  if (writable_bytes > kMostRestoredBytes) return say("the program's globals run to megabytes");
  if (mixes(imports, kInput)) return say("the program reads in two ways that share no buffer");
  if (mixes(imports, kOutput)) return say("the program prints in two ways that share no buffer");
  for (const std::string& name : imports) {
    if (!is_rerunnable(name))
      return say("the program uses {name}", {{"name", printable_line(demangled(name))}});
  }
  return "";
}

}  // namespace sharkcheck
