# Configures, in FOLDER, a solver's test suite that embeds the project ROOT. It builds nothing.

file(REMOVE_RECURSE "${FOLDER}")
file(WRITE "${FOLDER}/suite.cpp" "")
file(WRITE "${FOLDER}/CMakeLists.txt" [[
cmake_minimum_required(VERSION 3.22)
project(owner LANGUAGES CXX)
add_subdirectory("${ROOT}" sharkcheck)
add_executable(suite suite.cpp)
target_link_libraries(suite PRIVATE sharkcheck::testing)
if(WANTS_HARNESS)
  sharkcheck_add_harness(own-check)
endif()
]])

# configure(STATUS OPTION...): CMake must end so. Sets `said` to its errors.
function(configure wanted)
  execute_process(COMMAND ${CMAKE_COMMAND} -G Ninja -S "${FOLDER}" -B "${FOLDER}/build" ${ARGN}
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE said)
  if(NOT status EQUAL wanted)
    message(FATAL_ERROR "With ${ARGN}, CMake exited with ${status}:\n${said}")
  endif()
  set(said "${said}" PARENT_SCOPE)
endfunction()

function(expect_only_the_test_library)
  execute_process(COMMAND "${NINJA}" -C "${FOLDER}/build" -t commands all OUTPUT_VARIABLE commands)
  if(NOT commands MATCHES "libsharkcheck_testing")
    message(FATAL_ERROR "The test library is not built:\n${commands}")
  elseif(commands MATCHES " -o sharkcheck/(harness/(programs|report|cli)|[^ ]*fuzz_asan)[^ ]*")
    message(FATAL_ERROR "The suite has no use for${CMAKE_MATCH_0}")
  endif()
endfunction()

configure(0 "-DROOT=${ROOT}" "-DCMAKE_MAKE_PROGRAM=${NINJA}" "-DCMAKE_CXX_COMPILER=${COMPILER}")
expect_only_the_test_library()

set(hidden pugixml boost_locale boost_program_options PkgConfig)
list(TRANSFORM hidden REPLACE "(.+)" "-DCMAKE_DISABLE_FIND_PACKAGE_\\1=ON")
configure(0 ${hidden} -DSHARKCHECK_MSGFMT=OFF -DSHARKCHECK_JAR_asm=OFF)
expect_only_the_test_library()

configure(1 -DWANTS_HARNESS=ON)
foreach(package libpugixml-dev libboost-locale-dev libboost-program-options-dev pkg-config gettext
                libasm-java)
  if(NOT said MATCHES "own-check needs.*Debian: ${package}")
    message(FATAL_ERROR "The harness did not ask for ${package}:\n${said}")
  endif()
endforeach()
