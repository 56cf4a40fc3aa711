sharkcheck_library(baseline PUBLIC sharkcheck::campaign PRIVATE nlohmann_json::nlohmann_json)
