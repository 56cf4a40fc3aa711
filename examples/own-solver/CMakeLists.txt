cmake_minimum_required(VERSION 3.22)

# Only clang can build the fuzz targets.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CLANG clang++)
  if(CLANG)
    set(CMAKE_CXX_COMPILER "${CLANG}")
  endif()
endif()

project(own_solver LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(SHARKCHECK_GIT_URL "" CACHE STRING "Build sharkcheck from here, in place of an installed one")
set(SHARKCHECK_GIT_TAG main CACHE STRING "The branch, tag or commit to build")
if(SHARKCHECK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sharkcheck GIT_REPOSITORY "${SHARKCHECK_GIT_URL}"
                       GIT_TAG "${SHARKCHECK_GIT_TAG}")
  FetchContent_MakeAvailable(sharkcheck)
else()
  find_package(sharkcheck 1 REQUIRED)
endif()

add_library(own_solver own_solver.cpp)
target_link_libraries(own_solver PUBLIC sharkcheck::game)

# The solver's own test suite.
find_package(GTest REQUIRED)
add_executable(own-tests own_tests.cpp)
target_link_libraries(own-tests PRIVATE own_solver sharkcheck::testing GTest::gtest_main)
target_compile_definitions(own-tests PRIVATE REGRESSIONS="${PROJECT_SOURCE_DIR}/regressions")

# The whole command line around it: verify, fuzz, coverage, replay and the rest.
sharkcheck_add_harness(own-check own_check.cpp LIBRARIES own_solver PROPERTIES own_properties.cpp)

enable_testing()
add_test(NAME suite COMMAND own-tests)
add_test(NAME verify COMMAND own-check verify --solver own --corpus "${PROJECT_SOURCE_DIR}/regressions")
