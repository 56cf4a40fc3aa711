sharkcheck_library(report COLD PUBLIC sharkcheck::session sharkcheck::repair sharkcheck::upkeep
                   sharkcheck::mutation
                   PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
sharkcheck_embed(sharkcheck_report page_files "${CMAKE_CURRENT_SOURCE_DIR}/web" *.html *.css *.js)
