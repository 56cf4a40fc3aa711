sharkcheck_library(fuzz PUBLIC sharkcheck::driver)

foreach(subject differential batch undo reader)
  sharkcheck_library(target_${subject} SOURCES targets/${subject}.cpp PUBLIC sharkcheck::fuzz)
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
# The coverage of a solver is that of its own files.
set_property(SOURCE ${game_sources} APPEND PROPERTY
             COMPILE_OPTIONS -fno-profile-instr-generate -fno-coverage-mapping)
set(sources ${game_sources} ${solver_sources})
foreach(flavour fast asan cmp)
  if(flavour STREQUAL "cmp")
    # Vector code has no comparisons to trace, and the mutants need no steering.
    list(FILTER sources INCLUDE REGEX "/solvers/[^/]+$")
  endif()
  sharkcheck_library(fuzz_${flavour} SOURCES ${sources} PUBLIC sharkcheck::support PRIVATE hwy::hwy)
  sharkcheck_instrument(sharkcheck_fuzz_${flavour} ${flavour})
  set_target_properties(sharkcheck_fuzz_${flavour} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
