add_subdirectory(replay)
add_subdirectory(baseline)

sharkcheck_library(cli COLD PUBLIC sharkcheck::replay sharkcheck::report sharkcheck::baseline
                   sharkcheck::coverage sharkcheck::bulk
                   PRIVATE Boost::program_options Boost::locale PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_link_optimised_first(sharkcheck_cli)
target_compile_definitions(sharkcheck_cli PRIVATE SHARKCHECK_VERSION="${PROJECT_VERSION}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ko.po)
execute_process(COMMAND "${SHARKCHECK_MSGFMT}" "${CMAKE_CURRENT_SOURCE_DIR}/ko.po"
                        -o "${CMAKE_CURRENT_BINARY_DIR}/ko.mo" COMMAND_ERROR_IS_FATAL ANY)
sharkcheck_embed(sharkcheck_cli catalogue_files "${CMAKE_CURRENT_BINARY_DIR}" *.mo)
