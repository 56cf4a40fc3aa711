sharkcheck_library(baseline COLD PUBLIC sharkcheck::session sharkcheck::workers sharkcheck::running
                   PRIVATE nlohmann_json::nlohmann_json)
