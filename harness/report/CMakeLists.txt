sharkcheck_library(report PUBLIC sharkcheck::campaign sharkcheck::explain
                   PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
