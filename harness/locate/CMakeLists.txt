add_subdirectory(tracers)
