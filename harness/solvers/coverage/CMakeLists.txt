sharkcheck_library(coverage COLD PUBLIC sharkcheck::store sharkcheck::workers
                   PRIVATE nlohmann_json::nlohmann_json PkgConfig::SHARKCHECK_SYSTEM)
