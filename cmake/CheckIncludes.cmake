# cmake -DROOT=DIR -DRULES=RULE;... -P CheckIncludes.cmake
#
# A rule is the folder of a library, and then the folders of those that it links, with commas between.
# A file belongs to the innermost such folder. This fails if a source includes what it must not know:
# - A library uses only itself, those that it links and the public headers.
# - Solvers and programs are checked by parts of the harness that do not use each other.
# - A solver uses only its own files, support/, and the public headers that describe a game and a
#   solver. Agreement between solvers and the oracle means nothing if they share code.
# - Outside solvers/, a solver is reached only through the registry or the list of mutants.
cmake_minimum_required(VERSION 3.22)

# Sets OUT to the folder of the library that FILE belongs to, or to nothing.
function(library_of out file)
  while(file AND NOT DEFINED usable_${file})
    cmake_path(GET file PARENT_PATH file)
  endwhile()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# Sets `fault` to what is wrong with FILE including HEADER, or to nothing. Both are paths from ROOT.
function(judge file header)
  set(fault "")
  library_of(user "${file}")
  library_of(used "${header}")
  string(REGEX MATCH "^solvers/[^./]+" solver "${file}")
  if(solver AND NOT solver STREQUAL "solvers/registry")
    if(NOT header MATCHES
       "^(${solver}[./]|support/|include/sharkcheck/(game/|solvers/(solver|observer)\\.h$))")
      set(fault "a solver may use only its own files, support/ and the headers of game and solver")
    endif()
  elseif(header MATCHES "^solvers/" AND NOT header STREQUAL "solvers/mutants/catalogue.h")
    set(fault "a solver is reached only through the registry")
  elseif("${file} ${header}" MATCHES
         "^harness/(programs/.* harness/solvers|solvers/.* harness/programs)/")
    set(fault "what solvers and programs share belongs in harness/core")
  elseif(NOT header MATCHES "^include/" AND NOT used IN_LIST usable_${user})
    set(fault "a library may use only those that it links")
  endif()
  set(fault "${fault}" PARENT_SCOPE)
endfunction()

foreach(rule IN LISTS RULES)
  string(REPLACE "," ";" usable "${rule}")
  list(GET usable 0 folder)
  list(APPEND usable_${folder} ${usable})
endforeach()
list(TRANSFORM RULES REPLACE "[/,].*" "" OUTPUT_VARIABLE top_folders)
list(REMOVE_DUPLICATES top_folders)

set(faults "")
foreach(folder IN LISTS top_folders)
  file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/${folder}/*.h" "${ROOT}/${folder}/*.cpp")
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH beside)
    file(STRINGS "${ROOT}/${file}" lines REGEX "^[ \t]*#[ \t]*include[ \t]*[\"<]")
    foreach(line IN LISTS lines)
      string(REGEX MATCH "[\"<]([^\">]+)" _ "${line}")
      if(CMAKE_MATCH_1 STREQUAL "fmt/core.h")
        string(APPEND faults " ${file} includes fmt/core.h: use fmt/format.h, as fmt 12.2 needs\n")
      endif()
      # Where the compiler looks. What is in none of these places belongs to a library.
      foreach(header "${beside}/${CMAKE_MATCH_1}" "${CMAKE_MATCH_1}" "include/${CMAKE_MATCH_1}")
        cmake_path(NORMAL_PATH header)
        if(EXISTS "${ROOT}/${header}" AND NOT IS_DIRECTORY "${ROOT}/${header}")
          judge("${file}" "${header}")
          if(fault)
            string(APPEND faults " ${file} includes ${header}: ${fault}\n")
          endif()
          break()
        endif()
      endforeach()
    endforeach()
  endforeach()
endforeach()
if(faults)
  message(FATAL_ERROR "${faults}")
endif()
