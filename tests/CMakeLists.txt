find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC EXCLUDE_FROM_ALL ${helper_sources})
target_link_libraries(test_helpers PUBLIC sharkcheck::solvers GTest::gmock GTest::gtest_main)
target_compile_definitions(test_helpers PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
                                                BINARY_ROOT="${PROJECT_BINARY_DIR}")
sharkcheck_set_warnings(test_helpers)

# Optimising the tests themselves costs more build time than it saves.
sharkcheck_precompile(test_headers <gmock/gmock.h>)
if(TARGET test_headers)
  target_link_libraries(test_headers PRIVATE GTest::gmock)
  target_compile_options(test_headers PRIVATE -O0)
endif()

# The tests of one run share their builds of programs. Each run starts with none, since the way in
# which programs are built may have changed.
set(test_cache "${CMAKE_CURRENT_BINARY_DIR}/cache")
add_test(NAME cache.empty COMMAND ${CMAKE_COMMAND} -E rm -rf "${test_cache}")
set_tests_properties(cache.empty PROPERTIES FIXTURES_SETUP cache)

# A unit test has one of these labels. The targets build the tests of the first, and all.
#   unit           it needs no other language's compiler
#   unit-programs  its library can run people's programs, so it mostly waits for them
#   unit-nightly   it is a long variant of another, and is listed here by its library
add_custom_target(quick_unit_tests)
add_custom_target(unit_tests)
set(nightly_repair *.SearchesAJavaProgramThatExitsWithAFailure *.EditsAHeaderAndARequiredFile
                   *.PutsBackTwoEntriesOfAConstantTableInC)

# discover(NAME LABEL FILTER): gives ctest those of NAME_tests that GoogleTest's filter chooses.
function(discover name label filter)
  set(sharing "")
  if(NOT label STREQUAL "unit")
    set(sharing FIXTURES_REQUIRED cache ENVIRONMENT "TEST_CACHE=${test_cache}")
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX "${name}." TEST_FILTER "${filter}"
                       DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300 LABELS ${label} ${sharing})
endfunction()

# The tests of a library lie at that library's path, and are one program, NAME_tests.
file(GLOB_RECURSE unbuilt CONFIGURE_DEPENDS *_test.cpp)
list(FILTER unbuilt EXCLUDE REGEX "/toolchains/[^/]+$")
get_property(libraries GLOBAL PROPERTY SHARKCHECK_LIBRARIES)
foreach(library IN LISTS libraries)
  string(REPLACE "sharkcheck_" "" name ${library})
  get_target_property(path ${library} SOURCE_DIR)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
  if(NOT path MATCHES "(^|/)${name}$")
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  list(REMOVE_ITEM unbuilt ${sources})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${library} test_helpers nlohmann_json::nlohmann_json)
  target_compile_options(${name}_tests PRIVATE -O0)
  sharkcheck_join_sources(${name}_tests)
  sharkcheck_reuse_headers(${name}_tests test_headers)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 "${CMAKE_CURRENT_BINARY_DIR}")
  sharkcheck_set_warnings(${name}_tests)

  add_dependencies(unit_tests ${name}_tests)
  get_target_property(folders ${library} SHARKCHECK_USABLE_FOLDERS)
  if(folders MATCHES "harness/programs")
    set(label unit-programs)
  else()
    set(label unit)
    add_dependencies(quick_unit_tests ${name}_tests)
  endif()
  list(JOIN nightly_${name} : nightly)
  discover(${name} ${label} "*-${nightly}")
  if(nightly)
    discover(${name} unit-nightly "${nightly}")
  endif()
endforeach()

add_subdirectory(cmake)
if(NOT has_command_line)
  return()
endif()
if(unbuilt)
  message(SEND_ERROR "These tests lie at the path of no library, and would never run: ${unbuilt}")
endif()
add_subdirectory(browser)
add_subdirectory(commands)
add_subdirectory(toolchains)
add_subdirectory(parsers)

# Two libraries that give a type the same name link without complaint and crash later. Compiling all
# headers together finds that. Highway's are for one file each, and fault.h is the mutants' own.
set(patterns support game solvers oracle properties fuzz harness)
list(TRANSFORM patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.h")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
list(FILTER headers EXCLUDE REGEX "-inl\\.h$|/hosts/|/mutants/(fault|model)\\.h$")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"")
list(JOIN headers "\n" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "@includes@\n" @ONLY)
add_library(all_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp")
target_include_directories(all_headers PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(all_headers PRIVATE sharkcheck::cli)
