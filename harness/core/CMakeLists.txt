# What testing solvers and judging programs share.
add_subdirectory(process)
add_subdirectory(subject)
add_subdirectory(store)
add_subdirectory(explain)
add_subdirectory(triage)
add_subdirectory(session)
