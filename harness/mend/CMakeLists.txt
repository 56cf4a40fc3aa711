sharkcheck_library(mend FOLDERS edits PUBLIC sharkcheck::locate PRIVATE sharkcheck::search)
sharkcheck_embed(sharkcheck_mend mend_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.c *.py *.java *.cjs)
