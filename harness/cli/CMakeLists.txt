sharkcheck_library(cli PUBLIC sharkcheck::campaign sharkcheck::bulk
                   PRIVATE Boost::program_options)
target_compile_definitions(sharkcheck_cli PRIVATE SHARKCHECK_VERSION="${PROJECT_VERSION}")
