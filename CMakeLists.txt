cmake_minimum_required(VERSION 3.22)

# clang is the default because it brings libFuzzer.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(SHARKCHECK_CLANG clang++)
  if(SHARKCHECK_CLANG)
    set(CMAKE_CXX_COMPILER "${SHARKCHECK_CLANG}")
  endif()
endif()

project(sharkcheck VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Finds out whether a solver of the Teenage Shark puzzle is right")

option(SHARKCHECK_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SHARKCHECK_WERROR "Treat compiler warnings as errors" OFF)
set(SHARKCHECK_SANITIZERS "" CACHE STRING "Build everything with these, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(GNUInstallDirs)
include(cmake/Library.cmake)
include(cmake/Harness.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Boost REQUIRED CONFIG COMPONENTS locale program_options)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SHARKCHECK_SYSTEM REQUIRED IMPORTED_TARGET glib-2.0 libdw libelf libseccomp)

# The libraries may be linked into a shared one. Calls within them stay direct, and can be inlined.
add_compile_options(-fPIC -fno-semantic-interposition)
sharkcheck_share_imported_options()
if(SHARKCHECK_SANITIZERS)
  add_compile_options(-fsanitize=${SHARKCHECK_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SHARKCHECK_SANITIZERS})
endif()
sharkcheck_precompile(sharkcheck_headers)
sharkcheck_precompile(sharkcheck_cold_headers)
sharkcheck_precompile(sharkcheck_small_headers)
set(small_code $<$<CONFIG:Release>:$<IF:$<CXX_COMPILER_ID:Clang>,-Oz,-Os>>)
if(TARGET sharkcheck_cold_headers)
  target_compile_options(sharkcheck_small_headers PRIVATE ${small_code})
  target_compile_options(sharkcheck_cold_headers PRIVATE -O0)
endif()

# A library links only those before it, and includes only from those that it links.
add_subdirectory(support)
add_subdirectory(game)
add_subdirectory(solvers)
add_subdirectory(oracle)
add_subdirectory(properties)
add_subdirectory(fuzz)
add_subdirectory(harness)
sharkcheck_check_includes()

# A project that embeds this one makes its own harness, and decides what it installs.
if(PROJECT_IS_TOP_LEVEL OR SHARKCHECK_TESTS)
  sharkcheck_add_harness(sharkcheck)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(SHARKCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
