sharkcheck_library(runner FOLDERS process languages PUBLIC sharkcheck::game)
sharkcheck_embed(sharkcheck_runner host_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.cc *.h *.ld *.py *.java *.cjs)
