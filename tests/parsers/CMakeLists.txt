# The target's source is always compiled. Only scripts/fuzz-parsers pays for the instrumented parsers.
add_library(parser_checks OBJECT parsers.cpp)
target_link_libraries(parser_checks PUBLIC sharkcheck::check nlohmann_json::nlohmann_json)
sharkcheck_set_warnings(parser_checks)
add_custom_target(parsers_tests)
if(NOT TARGET sharkcheck::fuzz_asan)
  return()
endif()

set(parsers core/explain/trace.cpp core/store/finding.cpp programs/running/reply.cpp
            programs/running/languages/java_source.cpp programs/running/languages/source.cpp)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/harness/")
add_executable(parsers-asan EXCLUDE_FROM_ALL ${parsers})
target_link_libraries(parsers-asan PRIVATE parser_checks)
sharkcheck_set_warnings(parsers-asan)
sharkcheck_instrument(parsers-asan asan)
# Unlike a solver, a parser has keywords for the fuzzer to find.
target_compile_options(parsers-asan PRIVATE -fsanitize-coverage=trace-cmp)
sharkcheck_link_fuzzer(parsers-asan asan)
set_target_properties(parsers-asan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
