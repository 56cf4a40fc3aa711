# A user's test suite that is built for coverage, and with the standard library's assertions.
cmake_minimum_required(VERSION 3.22)
project(instrumented LANGUAGES CXX)
find_package(sharkcheck 1 REQUIRED)
find_package(GTest REQUIRED)

set(coverage --coverage)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(coverage -fprofile-instr-generate -fcoverage-mapping)
endif()
add_executable(instrumented tests.cpp solvers.cpp)
set_source_files_properties(solvers.cpp PROPERTIES COMPILE_OPTIONS
                            "-O1;-g;-D_GLIBCXX_ASSERTIONS;${coverage}")
target_link_options(instrumented PRIVATE ${coverage})
target_link_libraries(instrumented PRIVATE sharkcheck::testing GTest::gtest_main)
