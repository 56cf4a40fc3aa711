sharkcheck_library(repair SMALL FOLDERS edits PUBLIC sharkcheck::locate PRIVATE sharkcheck::search)
sharkcheck_embed(sharkcheck_repair repair_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.py *.java *.cjs)
