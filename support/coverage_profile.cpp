#include "support/coverage_profile.h"

extern "C" {
__attribute__((weak)) void __llvm_profile_reset_counters();
__attribute__((weak)) int __llvm_profile_write_file();
__attribute__((weak)) void __gcov_reset();
__attribute__((weak)) void __gcov_dump();
}

namespace sharkcheck {

void reset_coverage_counters() {
  if (__llvm_profile_reset_counters != nullptr) __llvm_profile_reset_counters();
  if (__gcov_reset != nullptr) __gcov_reset();
}

void write_coverage_profile() {
  if (__llvm_profile_write_file != nullptr) __llvm_profile_write_file();
  if (__gcov_dump != nullptr) __gcov_dump();
}

}  // namespace sharkcheck
