# Tests solvers, which are linked into the harness.
add_subdirectory(workers)
add_subdirectory(testing)
add_subdirectory(bulk)
add_subdirectory(upkeep)
add_subdirectory(mutation)
add_subdirectory(coverage)
add_subdirectory(campaign)
