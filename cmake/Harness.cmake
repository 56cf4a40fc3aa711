# sharkcheck_add_harness(NAME [SOURCE...] [LIBRARIES lib...] [UNINSTRUMENTED lib...]
#                        [PROPERTIES source...])
#
# Makes the program NAME: the sharkcheck command line, with the solvers that SOURCE defines through
# sharkcheck::own_solvers() in front of the built-in ones. With clang it also makes the program's
# fuzz targets, in the folder NAME-fuzz beside it. For those it compiles SOURCE again with coverage
# and the sanitizers, and so each of LIBRARIES that this project builds. UNINSTRUMENTED libraries
# are linked as they are. PROPERTIES define sharkcheck::own_properties(), and are compiled once.
# The link NAME-scripts in the current build folder leads to the scripts for CI.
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
    # This build also serves `coverage`, which sets LLVM_PROFILE_FILE. That spares a third one.
    target_compile_options(${target} PRIVATE -fprofile-instr-generate=/dev/null -fcoverage-mapping)
  else()
    target_compile_options(${target} PRIVATE -O2)
  endif()
endfunction()

# sharkcheck_link_fuzzer(TARGET fast|asan): links the program TARGET with that build's runtimes.
function(sharkcheck_link_fuzzer target flavour)
  # A shared library must not be loaded beside its copy, or each global is constructed twice.
  target_link_options(${target} PRIVATE -fsanitize=fuzzer LINKER:--as-needed)
  if(flavour STREQUAL "asan")
    # At a random address, the program may lie where older sanitizers put their heap.
    target_link_options(${target} PRIVATE -fsanitize=address,undefined -fprofile-instr-generate -no-pie)
  endif()
endfunction()

function(sharkcheck_refuse_late_library library)
  if(TARGET ${library})
    get_property(imported TARGET ${library} PROPERTY IMPORTED)
    if(NOT imported)
      message(FATAL_ERROR "${library} would run without the sanitizers: define it before "
                          "sharkcheck_add_harness(), or list it as UNINSTRUMENTED")
    endif()
  endif()
endfunction()

# Sets OUT to the target behind LIBRARY if it can be instrumented, and else says why not.
function(sharkcheck_find_instrumentable out library)
  set(${out} "" PARENT_SCOPE)
  set(reason "it is not a library of this project")
  if(TARGET ${library})
    get_property(aliased TARGET ${library} PROPERTY ALIASED_TARGET)
    if(aliased)
      set(library ${aliased})
    endif()
    get_property(imported TARGET ${library} PROPERTY IMPORTED)
    get_property(type TARGET ${library} PROPERTY TYPE)
    get_property(sources TARGET ${library} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.c$")
    if(type STREQUAL "INTERFACE_LIBRARY")
      set(reason "it has no code of its own; name the libraries behind it")
    elseif(sources AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
      set(reason "it has C sources, and CMAKE_C_COMPILER is not clang")
    elseif(NOT imported)
      set(${out} ${library} PARENT_SCOPE)
      return()
    endif()
  else()
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                            CALL sharkcheck_refuse_late_library [[${library}]])")
  endif()
  if(NOT library MATCHES "^-")
    message(STATUS "${library} is not instrumented for fuzzing: ${reason}")
  endif()
endfunction()

# Makes the library COPY from the sources and the settings of LIBRARY.
function(sharkcheck_copy_library copy library)
  foreach(property TYPE SOURCES SOURCE_DIR BINARY_DIR)
    get_property(${property} TARGET ${library} PROPERTY ${property})
  endforeach()
  set(paths "")
  foreach(source IN LISTS SOURCES)
    if(IS_ABSOLUTE "${source}" OR source MATCHES "^\\$<")
      list(APPEND paths "${source}")
    elseif(EXISTS "${SOURCE_DIR}/${source}")
      list(APPEND paths "${SOURCE_DIR}/${source}")
    else()
      list(APPEND paths "${BINARY_DIR}/${source}")
    endif()
  endforeach()
  if(TYPE STREQUAL "OBJECT_LIBRARY")
    add_library(${copy} OBJECT ${paths})
  else()
    add_library(${copy} STATIC ${paths})
  endif()
  # Building the library first makes any source that it generates.
  add_dependencies(${copy} ${library})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${copy} PROPERTY ${property} "$<TARGET_PROPERTY:${library},${property}>")
  endforeach()
  get_property(definitions DIRECTORY "${SOURCE_DIR}" PROPERTY COMPILE_DEFINITIONS)
  target_compile_definitions(${copy} PRIVATE ${definitions})
  foreach(property C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS COMPILE_FLAGS)
    get_property(value TARGET ${library} PROPERTY ${property})
    set_property(TARGET ${copy} PROPERTY ${property} ${value})
  endforeach()
endfunction()

# Links LINK to the scripts, whether this file lies in a checkout or in the installed package.
function(sharkcheck_link_scripts link)
  foreach(place ../scripts ../../sharkcheck/scripts)
    get_filename_component(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${place}" ABSOLUTE)
    if(EXISTS "${scripts}/nightly")
      file(CREATE_LINK "${scripts}" "${link}" SYMBOLIC)
      return()
    endif()
  endforeach()
endfunction()

# Tells the libraries in the program TARGET a FACT, by defining the symbol sharkcheck_FACT.
function(sharkcheck_tell target fact)
  target_link_options(${target} PRIVATE LINKER:--defsym=sharkcheck_${fact}=main)
endfunction()

function(sharkcheck_add_harness name)
  sharkcheck_require_command_line(${name})
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;UNINSTRUMENTED;PROPERTIES")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/${name}_no_own_solvers.cpp")
    file(CONFIGURE OUTPUT "${sources}" CONTENT "")
  endif()
  add_executable(${name} ${sources} ${arg_PROPERTIES})
  target_link_libraries(${name} PRIVATE sharkcheck::cli ${arg_LIBRARIES} ${arg_UNINSTRUMENTED})
  # A definition outside the namespace, or in a library, would leave only the built-in ones to pass.
  if(arg_UNPARSED_ARGUMENTS OR ((arg_LIBRARIES OR arg_UNINSTRUMENTED) AND NOT arg_PROPERTIES))
    sharkcheck_tell(${name} has_own_solvers)
  endif()
  if(arg_PROPERTIES)
    sharkcheck_tell(${name} has_own_properties)
  endif()
  sharkcheck_link_scripts("${CMAKE_CURRENT_BINARY_DIR}/${name}-scripts")
  if(NOT TARGET sharkcheck::fuzz_fast OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(STATUS "${name} gets no fuzz targets: they need clang with libFuzzer")
    # Any that an earlier build left beside it hold older code, and must not be run.
    sharkcheck_tell(${name} lacks_fuzz_targets)
    return()
  endif()

  set(instrumented "")
  set(plain ${arg_UNINSTRUMENTED})
  foreach(library IN LISTS arg_LIBRARIES)
    sharkcheck_find_instrumentable(found ${library})
    if(found)
      list(APPEND instrumented ${found})
    else()
      list(APPEND plain ${library})
    endif()
  endforeach()
  get_target_property(folder ${name} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT folder)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  foreach(flavour fast asan cmp)
    set(own ${name}_own_${flavour})
    add_library(${own} OBJECT ${sources})
    # Or they would test other code than the harness has. Its options may clash with the sanitizers.
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
      set_property(TARGET ${own} PROPERTY ${property} "$<TARGET_PROPERTY:${name},${property}>")
    endforeach()
    target_link_libraries(${own} PUBLIC sharkcheck::solvers ${arg_LIBRARIES} ${arg_UNINSTRUMENTED})
    sharkcheck_instrument(${own} ${flavour})
    set(copies "")
    foreach(library IN LISTS instrumented)
      sharkcheck_copy_library(${own}_${library} ${library})
      sharkcheck_instrument(${own}_${library} ${flavour})
      list(APPEND copies ${own}_${library})
    endforeach()
    # Any copy may need any other, and must not get the plain one.
    foreach(copy IN LISTS copies)
      get_property(type TARGET ${copy} PROPERTY TYPE)
      if(type STREQUAL "STATIC_LIBRARY")
        list(APPEND copies ${copy})
      endif()
    endforeach()
    set(subjects differential)
    if(NOT flavour STREQUAL "cmp")
      list(APPEND subjects batch undo reader)
    endif()
    foreach(subject IN LISTS subjects)
      set(target ${name}_${subject}_${flavour})
      add_executable(${target})
      # Coming first, the instrumented code stands in for that of the plain libraries.
      target_link_libraries(${target} PRIVATE
        -Wl,--whole-archive $<TARGET_FILE:sharkcheck::fuzz_${flavour}> -Wl,--no-whole-archive
        ${copies} ${own} sharkcheck::target_${subject} sharkcheck::fuzz_${flavour} ${plain}
        sharkcheck::generators)
      sharkcheck_link_fuzzer(${target} ${flavour})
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
