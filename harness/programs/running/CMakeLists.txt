add_subdirectory(sandbox)

sharkcheck_library(running FOLDERS languages PUBLIC sharkcheck::sandbox sharkcheck::subject
                   PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_embed(sharkcheck_running host_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.cc *.h *.ld *.py *.java *.cjs)

# ASM is compiled in, so that probing and tracing Java need nothing but a JDK.
foreach(jar asm asm-tree)
  configure_file("${SHARKCHECK_JAR_${jar}}" jars/${jar}.jar COPYONLY)
endforeach()
sharkcheck_embed(sharkcheck_running asm_jars "${CMAKE_CURRENT_BINARY_DIR}/jars" *.jar)
