sharkcheck_library(store COLD PUBLIC sharkcheck::subject PRIVATE nlohmann_json::nlohmann_json)
sharkcheck_embed(sharkcheck_store built_in_corpus_files "${PROJECT_SOURCE_DIR}/corpus"
                 *.in *.pos *.ans *.json crash-*)
