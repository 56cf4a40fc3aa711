add_subdirectory(syntax)
add_subdirectory(tracers)
sharkcheck_library(locate PUBLIC sharkcheck::syntax sharkcheck::tracers sharkcheck::explain)
