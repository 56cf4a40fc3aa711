sharkcheck_library(baseline COLD PUBLIC sharkcheck::check sharkcheck::workers
                   PRIVATE nlohmann_json::nlohmann_json)
