sharkcheck_library(html PUBLIC sharkcheck::explain PRIVATE nlohmann_json::nlohmann_json)
sharkcheck_embed(sharkcheck_html page_files "${CMAKE_CURRENT_SOURCE_DIR}/web" *.html *.css *.js)
