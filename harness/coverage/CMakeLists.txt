sharkcheck_library(coverage PUBLIC sharkcheck::store PRIVATE nlohmann_json::nlohmann_json)
