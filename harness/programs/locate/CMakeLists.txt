add_subdirectory(syntax)
add_subdirectory(tracers)
sharkcheck_library(locate SMALL FOLDERS align slice divergence
                   PUBLIC sharkcheck::syntax sharkcheck::tracers sharkcheck::explain)
