sharkcheck_library(syntax SMALL PUBLIC sharkcheck::running)
sharkcheck_embed(sharkcheck_syntax parser_files "${CMAKE_CURRENT_SOURCE_DIR}/hosts"
                 *.py *.java *.cjs)
