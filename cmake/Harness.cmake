# sharkcheck_add_harness(NAME [SOURCE...] [LIBRARIES lib...])
#
# Makes the program NAME: the sharkcheck command line, with the solvers that SOURCE defines through
# sharkcheck::own_solvers() in front of the built-in ones. With clang it also makes the program's
# fuzz targets, in the folder NAME-fuzz beside it.
#
# sharkcheck_install_harness(NAME)
#
# Installs that program as bin/NAME, and its fuzz targets in libexec/NAME, where it looks for them.

# sharkcheck_instrument(TARGET fast|asan|cmp): compiles TARGET for one of the fuzzing builds.
function(sharkcheck_instrument target flavour)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link
                         -fno-sanitize-coverage=indirect-calls,stack-depth)
  if(NOT flavour STREQUAL "cmp")
    # Tracing comparisons costs two thirds of the speed, so only one build does it.
    target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endif()
  if(flavour STREQUAL "asan")
    # Without no-recover, libFuzzer exits 0 after a UBSan report.
    target_compile_options(${target} PRIVATE -O1 -gline-tables-only -fno-omit-frame-pointer -UNDEBUG
                           -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
  else()
    target_compile_options(${target} PRIVATE -O2)
  endif()
endfunction()

function(sharkcheck_add_harness name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/${name}_no_own_solvers.cpp")
    file(CONFIGURE OUTPUT "${sources}" CONTENT "")
  endif()
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE sharkcheck::cli ${arg_LIBRARIES})
  if(NOT TARGET sharkcheck::fuzz_fast OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(STATUS "${name} gets no fuzz targets: they need clang with libFuzzer")
    return()
  endif()

  foreach(flavour fast asan cmp)
    set(own ${name}_own_${flavour})
    add_library(${own} OBJECT ${sources})
    target_link_libraries(${own} PUBLIC sharkcheck::solvers ${arg_LIBRARIES})
    sharkcheck_instrument(${own} ${flavour})
    set(subjects differential)
    if(NOT flavour STREQUAL "cmp")
      list(APPEND subjects undo reader)
    endif()
    foreach(subject IN LISTS subjects)
      set(target ${name}_${subject}_${flavour})
      add_executable(${target} $<TARGET_OBJECTS:${own}>)
      # Taken whole and first, the instrumented code stands in for the plain libraries' copy.
      target_link_libraries(${target} PRIVATE
        -Wl,--whole-archive $<TARGET_FILE:sharkcheck::fuzz_${flavour}> -Wl,--no-whole-archive
        sharkcheck::target_${subject} sharkcheck::fuzz_${flavour} ${arg_LIBRARIES})
      target_link_options(${target} PRIVATE -fsanitize=fuzzer
                          $<$<STREQUAL:${flavour},asan>:-fsanitize=address,undefined>)
      get_target_property(folder ${name} RUNTIME_OUTPUT_DIRECTORY)
      if(NOT folder)
        set(folder "${CMAKE_CURRENT_BINARY_DIR}")
      endif()
      set_target_properties(${target} PROPERTIES OUTPUT_NAME ${subject}-${flavour}
                            LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY "${folder}/${name}-fuzz")
      add_dependencies(${name} ${target})
      set_property(TARGET ${name} APPEND PROPERTY SHARKCHECK_FUZZ_TARGETS ${target})
    endforeach()
  endforeach()
endfunction()

function(sharkcheck_install_harness name)
  get_property(fuzz_targets TARGET ${name} PROPERTY SHARKCHECK_FUZZ_TARGETS)
  set_target_properties(${name} ${fuzz_targets} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${name} RUNTIME DESTINATION bin)
  if(fuzz_targets)
    install(TARGETS ${fuzz_targets} RUNTIME DESTINATION libexec/${name})
  endif()
endfunction()
