sharkcheck_library(baseline COLD PUBLIC sharkcheck::campaign PRIVATE nlohmann_json::nlohmann_json)
