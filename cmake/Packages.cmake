# The packages that only the command line uses. A solver's own tests do without them, so a missing one
# is no error until a harness is asked for. The global property SHARKCHECK_MISSING lists those.

# sharkcheck_note_missing(NAME DEBIAN-PACKAGE)
function(sharkcheck_note_missing name package)
  set_property(GLOBAL APPEND PROPERTY SHARKCHECK_MISSING "${name} (Debian: ${package})")
endfunction()

# Finds what a harness is linked with.
function(sharkcheck_find_command_line_libraries)
  find_package(pugixml QUIET)
  if(NOT TARGET pugixml::pugixml)
    sharkcheck_note_missing(pugixml libpugixml-dev)
  endif()
  foreach(component locale program_options)
    find_package(Boost QUIET CONFIG COMPONENTS ${component})
    if(NOT TARGET Boost::${component})
      string(REPLACE _ - package libboost-${component}-dev)
      sharkcheck_note_missing("Boost's ${component}" ${package})
    endif()
  endforeach()

  find_package(PkgConfig QUIET)
  if(NOT PkgConfig_FOUND)
    sharkcheck_note_missing(pkg-config pkg-config)
    return()
  endif()
  set(modules glib-2.0 libdw libelf libseccomp)
  set(packages libglib2.0-dev libdw-dev libelf-dev libseccomp-dev)
  pkg_check_modules(SHARKCHECK_SYSTEM QUIET IMPORTED_TARGET ${modules})
  if(NOT SHARKCHECK_SYSTEM_FOUND)
    foreach(module package IN ZIP_LISTS modules packages)
      pkg_check_modules(SHARKCHECK_${module} QUIET ${module})
      if(NOT SHARKCHECK_${module}_FOUND)
        sharkcheck_note_missing(${module} ${package})
      endif()
    endforeach()
  endif()
endfunction()

# Finds what is compiled into the command line's libraries. An installed package has that already.
function(sharkcheck_find_command_line_inputs)
  find_program(SHARKCHECK_MSGFMT msgfmt DOC "From GNU gettext")
  if(NOT SHARKCHECK_MSGFMT)
    sharkcheck_note_missing(msgfmt gettext)
  endif()
  foreach(jar asm asm-tree)
    # conda-forge has it only inside Gradle.
    file(GLOB in_gradle RELATIVE "$ENV{CONDA_PREFIX}/share"
         "$ENV{CONDA_PREFIX}/share/gradle-*/lib/${jar}-[0-9]*.jar")
    find_file(SHARKCHECK_JAR_${jar} NAMES ${in_gradle} ${jar}.jar HINTS "$ENV{CONDA_PREFIX}/share"
              PATH_SUFFIXES share/java share/java/objectweb-asm
              DOC "Part of the ASM bytecode library (libasm-java)")
    if(NOT SHARKCHECK_JAR_${jar})
      sharkcheck_note_missing(${jar}.jar libasm-java)
    endif()
  endforeach()
endfunction()

# Stops with the names of the packages that the harness NAME lacks, if there are any.
function(sharkcheck_require_command_line name)
  get_property(missing GLOBAL PROPERTY SHARKCHECK_MISSING)
  if(missing)
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing "\n  " lines)
    message(FATAL_ERROR "The harness ${name} needs these, though sharkcheck::testing does not. "
                        "Install them, and run CMake again.\n  ${lines}\n")
  elseif(NOT TARGET sharkcheck::cli)
    message(FATAL_ERROR "The harness ${name} needs SHARKCHECK_COMMAND_LINE, which is off.")
  endif()
endfunction()
