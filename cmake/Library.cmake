# How the project's own targets are made.

# Gives TARGET the warnings, and the private headers by their paths from the top folder.
function(sharkcheck_set_warnings target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${SHARKCHECK_WERROR}>:-Werror>)
  # g++ 12 reports an impossible overlap inside std::string for "text" + std::string(...).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Gives every target the compile options of each package found so far, such as glib's -pthread.
# A precompiled header is refused under other options than those that it was made with.
function(sharkcheck_share_imported_options)
  get_directory_property(packages IMPORTED_TARGETS)
  foreach(package IN LISTS packages)
    get_property(options TARGET ${package} PROPERTY INTERFACE_COMPILE_OPTIONS)
    add_compile_options(${options})
  endforeach()
endfunction()

# sharkcheck_precompile(NAME HEADER...): makes the target NAME, whose headers others may reuse. A
# compiler cache saves more than that, and cannot work with it.
function(sharkcheck_precompile name)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang" OR CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${name} PRIVATE fmt::fmt Threads::Threads)
  target_precompile_headers(${name} PRIVATE <algorithm> <atomic> <bitset> <chrono> <deque>
    <filesystem> <functional> <map> <memory> <optional> <set> <span> <variant> <cmath> <future> <mutex>
    <numeric> <unordered_map> <fmt/format.h> <support/files.h> <support/text.h>
    <sharkcheck/solvers/solver.h> ${ARGN})
endfunction()

function(sharkcheck_reuse_headers target precompiled)
  if(TARGET ${precompiled})
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
endfunction()

# Compiles the files of TARGET as one, which takes a third of the time: most of it goes on the same
# headers and templates. So their private names must differ.
function(sharkcheck_join_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Compiles each solver of TARGET by itself. One that has a folder is still one unit.
function(sharkcheck_join_each_solver target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    if(path MATCHES "^solvers/([^/]+)/")
      set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()

# sharkcheck_library(NAME [APART] [SMALL | COLD] [FOLDERS sub... | SOURCES file...]
#                    [PUBLIC lib...] [PRIVATE lib...])
# Builds the .cpp files of the current folder, and of FOLDERS, or else SOURCES, as sharkcheck::NAME.
# APART compiles each file by itself. COLD is for code that does no work for each case, which is
# not worth the time that optimising takes. SMALL optimises for size, which is quicker, and is for
# code whose inner loops lie in other libraries.
function(sharkcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "APART;SMALL;COLD" "" "FOLDERS;SOURCES;PUBLIC;PRIVATE")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  set(sources ${arg_SOURCES})
  if(NOT sources)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  endif()
  set(target sharkcheck_${name})
  add_library(${target} STATIC ${sources})
  add_library(sharkcheck::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    # A project that embeds this one builds only what it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL TRUE)
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  sharkcheck_set_warnings(${target})
  if(NOT arg_APART AND NOT arg_SOURCES)
    sharkcheck_join_sources(${target})
  endif()
  if(arg_COLD)
    target_compile_options(${target} PRIVATE -O0)
    sharkcheck_reuse_headers(${target} sharkcheck_cold_headers)
  elseif(arg_SMALL)
    target_compile_options(${target} PRIVATE ${small_code})
    sharkcheck_reuse_headers(${target} sharkcheck_small_headers)
  elseif(SHARKCHECK_SANITIZERS AND name MATCHES "^(game|solvers|oracle|search|driver)$")
    # A sanitized build leaves the rest unoptimised, but the tests spend their time in these.
    target_compile_options(${target} PRIVATE -O1)
  elseif(NOT arg_SOURCES)
    sharkcheck_reuse_headers(${target} sharkcheck_headers)
  endif()
  set_property(GLOBAL APPEND PROPERTY SHARKCHECK_LIBRARIES ${target})
  if(NOT (arg_COLD OR arg_APART OR arg_SOURCES))
    set_property(GLOBAL APPEND PROPERTY SHARKCHECK_OPTIMISED $<TARGET_FILE:sharkcheck::${name}>)
  endif()
  sharkcheck_note_usable_folders(${target} ${arg_PUBLIC} ${arg_PRIVATE})
endfunction()

# The linker keeps the first copy of an inline function that it meets, and that of a COLD library
# would slow the inner loops of the others. So whatever links TARGET meets those others first.
# TARGET must link all that are defined so far.
function(sharkcheck_link_optimised_first target)
  get_property(archives GLOBAL PROPERTY SHARKCHECK_OPTIMISED)
  target_link_options(${target} INTERFACE LINKER:--whole-archive ${archives}
                                          LINKER:--no-whole-archive)
endfunction()

# Notes the folders that TARGET may include from: its own, and all that LIBRARY... may. Each of ours
# must be defined already, so there can be no cycle.
function(sharkcheck_note_usable_folders target)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(usable ${folder})
  list(FILTER ARGN INCLUDE REGEX "^sharkcheck::")
  foreach(library IN LISTS ARGN)
    get_target_property(theirs ${library} SHARKCHECK_USABLE_FOLDERS)
    list(APPEND usable ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES usable)
  set_target_properties(${target} PROPERTIES SHARKCHECK_USABLE_FOLDERS "${usable}")
  list(JOIN usable "," row)
  set_property(GLOBAL APPEND PROPERTY SHARKCHECK_FOLDER_RULES "${row}")
endfunction()

# Holds the sources of every library to CheckIncludes.cmake before a solver is built.
function(sharkcheck_check_includes)
  get_property(rules GLOBAL PROPERTY SHARKCHECK_FOLDER_RULES)
  list(TRANSFORM rules REPLACE "[/,].*" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  list(TRANSFORM folders APPEND "/*.h" OUTPUT_VARIABLE headers)
  list(TRANSFORM folders APPEND "/*.cpp" OUTPUT_VARIABLE sources)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${headers} ${sources})
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake")
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DRULES=${rules}" -P "${script}"
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} "${script}"
    COMMENT "Checking what each folder includes"
    VERBATIM)
  add_custom_target(sharkcheck_includes DEPENDS includes.checked)
  add_dependencies(sharkcheck_solvers sharkcheck_includes)
endfunction()

# sharkcheck_embed(TARGET FUNCTION FOLDER PATTERN...)
# Compiles the matching files under FOLDER into TARGET, sorted by path, behind
# `std::span<const sharkcheck::EmbeddedFile> sharkcheck::FUNCTION()`.
function(sharkcheck_embed target function folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${function}")
  # The list is a dependency too, so that removing a file rebuilds.
  file(CONFIGURE OUTPUT "${stem}.list" CONTENT "@files@" @ONLY)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
  add_custom_command(
    OUTPUT "${stem}.cpp"
    COMMAND ${CMAKE_COMMAND} "-DFUNCTION=${function}" "-DFOLDER=${folder}" "-DSTEM=${stem}"
            -P "${script}"
    DEPENDS ${files} "${stem}.list" "${script}"
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.cpp")
endfunction()
