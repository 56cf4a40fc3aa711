add_subdirectory(syntax)
add_subdirectory(tracers)
sharkcheck_library(locate FOLDERS align slice divergence
                   PUBLIC sharkcheck::syntax sharkcheck::tracers sharkcheck::explain)
