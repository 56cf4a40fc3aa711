sharkcheck_library(triage PUBLIC sharkcheck::isolation PRIVATE nlohmann_json::nlohmann_json)
sharkcheck_embed(sharkcheck_triage built_in_corpus_files "${PROJECT_SOURCE_DIR}/corpus" *.in *.pos *.ans)
