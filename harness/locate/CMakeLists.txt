add_subdirectory(tracers)
sharkcheck_library(locate PUBLIC sharkcheck::tracers sharkcheck::explain)
