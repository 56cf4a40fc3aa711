sharkcheck_library(building COLD FOLDERS languages PUBLIC sharkcheck::sandbox
                   PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_embed(sharkcheck_building host_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.cc *.h *.ld *.py *.java *.cjs)

# ASM is compiled in, so that probing and tracing Java need nothing but a JDK.
foreach(jar asm asm-tree)
  configure_file("${SHARKCHECK_JAR_${jar}}" jars/${jar}.jar COPYONLY)
endforeach()
sharkcheck_embed(sharkcheck_building asm_jars "${CMAKE_CURRENT_BINARY_DIR}/jars" *.jar)
