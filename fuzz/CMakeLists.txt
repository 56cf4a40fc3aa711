sharkcheck_library(fuzz PUBLIC sharkcheck::driver)

foreach(subject differential batch undo reader)
  sharkcheck_library(target_${subject} SOURCES targets/${subject}.cpp PUBLIC sharkcheck::fuzz)
  sharkcheck_reuse_headers(sharkcheck_target_${subject} sharkcheck_headers)
endforeach()

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer,address,undefined)
check_cxx_source_compiles(
  "extern \"C\" int LLVMFuzzerTestOneInput(const unsigned char*, unsigned long) { return 0; }"
  SHARKCHECK_HAS_LIBFUZZER)
if(NOT SHARKCHECK_HAS_LIBFUZZER)
  # Not cached, so that installing the runtime later is noticed.
  unset(SHARKCHECK_HAS_LIBFUZZER CACHE)
  message(STATUS "No libFuzzer with this compiler: the fuzz targets are left out")
  return()
endif()

# Only what is under test is instrumented: the reader and the solvers.
get_target_property(game_sources sharkcheck_game SOURCES)
get_target_property(solver_sources sharkcheck_solvers SOURCES)
# The registry only lists the solvers.
list(FILTER solver_sources EXCLUDE REGEX "/registry\\.cpp$")
# The coverage of a solver is that of its own files. CMake joins no files with options of their own.
set(game "${CMAKE_CURRENT_BINARY_DIR}/game.cpp")
list(TRANSFORM game_sources REPLACE "(.+)" "#include \"\\1\"")
list(JOIN game_sources "\n" includes)
file(CONFIGURE OUTPUT "${game}" CONTENT "@includes@\n" @ONLY)
set_property(SOURCE "${game}" PROPERTY
             COMPILE_OPTIONS -fno-profile-instr-generate -fno-coverage-mapping)
set(sources "${game}" ${solver_sources})
foreach(flavour fast asan cmp)
  if(flavour STREQUAL "cmp")
    # Vector code has no comparisons to trace, and the mutants need no steering.
    list(FILTER sources INCLUDE REGEX "/solvers/[^/]+$")
  endif()
  sharkcheck_library(fuzz_${flavour} SOURCES ${sources} PUBLIC sharkcheck::support PRIVATE hwy::hwy)
  sharkcheck_join_each_solver(sharkcheck_fuzz_${flavour})
  sharkcheck_instrument(sharkcheck_fuzz_${flavour} ${flavour})
  if(TARGET sharkcheck_headers)
    # Headers that were precompiled without its instrumentation would be refused.
    target_precompile_headers(sharkcheck_fuzz_${flavour} PRIVATE <algorithm> <unordered_map>
                              <sharkcheck/solvers/solver.h>)
  endif()
  set_target_properties(sharkcheck_fuzz_${flavour} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
# Under the sanitizers, unrolling the vector kernel takes five times as long, and gains no speed.
target_compile_options(sharkcheck_fuzz_asan PRIVATE
                       "SHELL:-mllvm -pragma-unroll-threshold=0" -Wno-pass-failed)
