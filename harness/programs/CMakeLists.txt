sharkcheck_library(programs FOLDERS languages PUBLIC sharkcheck::process sharkcheck::oracle
                   PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_embed(sharkcheck_programs host_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.cc *.h *.ld *.py *.java *.cjs)
