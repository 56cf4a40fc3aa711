sharkcheck_library(coverage COLD PUBLIC sharkcheck::store PRIVATE nlohmann_json::nlohmann_json)
