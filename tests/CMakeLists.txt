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
add_custom_target(unit_tests)

# The tests of a library lie at that library's path, and are one program, NAME_tests.
get_property(libraries GLOBAL PROPERTY SHARKCHECK_LIBRARIES)
foreach(library IN LISTS libraries)
  string(REPLACE "sharkcheck_" "" folder ${library})
  get_target_property(path ${library} SOURCE_DIR)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
  if(NOT path MATCHES "(^|/)${folder}$")
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${library} test_helpers
                                                nlohmann_json::nlohmann_json)
  target_compile_options(${folder}_tests PRIVATE -O0)
  sharkcheck_join_sources(${folder}_tests)
  sharkcheck_reuse_headers(${folder}_tests test_headers)
  add_dependencies(unit_tests ${folder}_tests)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   "${CMAKE_CURRENT_BINARY_DIR}")
  sharkcheck_set_warnings(${folder}_tests)
  gtest_discover_tests(${folder}_tests TEST_PREFIX "${folder}." DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 300 LABELS unit)
endforeach()

add_subdirectory(cmake)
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
