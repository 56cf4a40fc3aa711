sharkcheck_library(cli COLD PUBLIC sharkcheck::baseline sharkcheck::coverage sharkcheck::bulk
                   PRIVATE Boost::program_options)
target_compile_definitions(sharkcheck_cli PRIVATE SHARKCHECK_VERSION="${PROJECT_VERSION}")
