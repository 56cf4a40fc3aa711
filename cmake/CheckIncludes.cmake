# cmake -DROOT=DIR -DFOLDERS=A;B;... -P CheckIncludes.cmake
#
# Fails if a source in one of FOLDERS includes a file of the project that it must not know:
# - A folder uses only itself, the folders before it and the public headers.
# - A solver uses only its own files, support/, and the public headers that describe a game and a
#   solver. Agreement between solvers and the oracle means nothing if they share code.
# - Outside solvers/, a solver is reached only through the registry or the list of mutants.
cmake_minimum_required(VERSION 3.22)

# Sets `fault` to what is wrong with FILE including HEADER, or to nothing. Both are paths from ROOT.
function(judge file header)
  set(fault "")
  string(REGEX MATCH "^solvers/[^./]+" solver "${file}")
  if(solver AND NOT solver STREQUAL "solvers/registry")
    if(NOT header MATCHES
       "^(${solver}[./]|support/|include/sharkcheck/(game/|solvers/(solver|observer)\\.h$))")
      set(fault "a solver may use only its own files, support/ and the headers of game and solver")
    endif()
  elseif(header MATCHES "^solvers/" AND NOT header STREQUAL "solvers/mutants/catalogue.h")
    set(fault "a solver is reached only through the registry")
  elseif(NOT header MATCHES "^(include|${usable})/")
    set(fault "a folder may use only those before it")
  endif()
  set(fault "${fault}" PARENT_SCOPE)
endfunction()

set(faults "")
set(usable "")
foreach(folder IN LISTS FOLDERS)
  string(JOIN "|" usable ${usable} ${folder})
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
