sharkcheck_library(tracers SMALL PUBLIC sharkcheck::running PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
sharkcheck_embed(sharkcheck_tracers tracer_files "${CMAKE_CURRENT_SOURCE_DIR}"
                 *.py hosts/*)
