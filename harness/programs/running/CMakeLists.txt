add_subdirectory(sandbox)

sharkcheck_library(running FOLDERS languages PUBLIC sharkcheck::sandbox sharkcheck::subject
                   PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_embed(sharkcheck_running host_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.cc *.h *.ld *.py *.java *.cjs)

# ASM is compiled in, so that probing and tracing Java need nothing but a JDK.
foreach(jar asm asm-tree)
  # conda-forge has it only inside Gradle.
  file(GLOB in_gradle RELATIVE "$ENV{CONDA_PREFIX}/share"
       "$ENV{CONDA_PREFIX}/share/gradle-*/lib/${jar}-[0-9]*.jar")
  find_file(SHARKCHECK_JAR_${jar} NAMES ${in_gradle} ${jar}.jar HINTS "$ENV{CONDA_PREFIX}/share"
            PATH_SUFFIXES share/java share/java/objectweb-asm
            DOC "Part of the ASM bytecode library (libasm-java)" REQUIRED)
  configure_file("${SHARKCHECK_JAR_${jar}}" jars/${jar}.jar COPYONLY)
endforeach()
sharkcheck_embed(sharkcheck_running asm_jars "${CMAKE_CURRENT_BINARY_DIR}/jars" *.jar)
