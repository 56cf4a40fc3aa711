add_custom_target(parsers_tests)
if(NOT TARGET sharkcheck::fuzz_asan)
  return()
endif()

# The parsers are compiled again, instrumented. Coming first, they stand in for the libraries' own.
set(parsers cli/values.cpp core/explain/replay.cpp core/explain/trace.cpp core/process/exit.cpp
            core/store/finding.cpp core/store/loader.cpp
            programs/locate/syntax/tree.cpp programs/locate/tracers/preprocessed.cpp
            programs/locate/tracers/trace.cpp programs/running/reply.cpp
            programs/building/languages/portable.cpp
            programs/building/languages/source.cpp solvers/coverage/profile.cpp
            ../support/encoding.cpp)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/harness/")
add_library(instrumented_parsers OBJECT ${parsers})
target_link_libraries(instrumented_parsers PUBLIC sharkcheck::locate sharkcheck::store
                      Boost::program_options
                      PRIVATE nlohmann_json::nlohmann_json ICU::uc PkgConfig::SHARKCHECK_SYSTEM)
set_target_properties(instrumented_parsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_executable(parsers-asan parsers.cpp)
target_link_libraries(parsers-asan PRIVATE instrumented_parsers)
target_link_options(parsers-asan PRIVATE LINKER:--allow-multiple-definition)
sharkcheck_link_fuzzer(parsers-asan asan)
foreach(target instrumented_parsers parsers-asan)
  sharkcheck_set_warnings(${target})
  # Every change builds these, so they are not optimised.
  target_compile_options(${target} PRIVATE -O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS
                         -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
endforeach()

add_dependencies(parsers_tests parsers-asan)
add_test(NAME parsers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh" $<TARGET_FILE:parsers-asan>
                              -seed=1 -runs=500 -max_len=4096)
