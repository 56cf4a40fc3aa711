sharkcheck_library(repair COLD FOLDERS edits PUBLIC sharkcheck::locate PRIVATE sharkcheck::search)
sharkcheck_embed(sharkcheck_repair repair_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.py *.java *.cjs)
