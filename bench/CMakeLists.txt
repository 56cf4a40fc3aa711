# No test needs it. scripts/bench installs it.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(sharkcheck_bench ${sources})
  target_link_libraries(sharkcheck_bench PRIVATE sharkcheck::search sharkcheck::bulk
                                                 benchmark::benchmark fmt::fmt)
  sharkcheck_set_warnings(sharkcheck_bench)
endif()

add_executable(sharkcheck_agreement agreement/main.cpp)
target_link_libraries(sharkcheck_agreement PRIVATE sharkcheck::search fmt::fmt Threads::Threads)
sharkcheck_set_warnings(sharkcheck_agreement)

find_package(GTest REQUIRED)
add_executable(sharkcheck_library_bench EXCLUDE_FROM_ALL library/main.cpp)
target_link_libraries(sharkcheck_library_bench PRIVATE sharkcheck::testing GTest::gtest fmt::fmt)
sharkcheck_set_warnings(sharkcheck_library_bench)

add_executable(sharkcheck_answer_fuzzed fuzzing/answer.cpp)
target_link_libraries(sharkcheck_answer_fuzzed PRIVATE sharkcheck::solvers)
sharkcheck_set_warnings(sharkcheck_answer_fuzzed)

add_subdirectory(share EXCLUDE_FROM_ALL)

if(TARGET sharkcheck_differential_fast)
  add_executable(sharkcheck_record_fuzzed fuzzing/recorder.cpp)
  get_target_property(libraries sharkcheck_differential_fast LINK_LIBRARIES)
  target_link_libraries(sharkcheck_record_fuzzed PRIVATE ${libraries})
  target_link_options(sharkcheck_record_fuzzed PRIVATE -fsanitize=fuzzer
                      -Wl,--wrap=LLVMFuzzerTestOneInput)
  sharkcheck_set_warnings(sharkcheck_record_fuzzed)
endif()
