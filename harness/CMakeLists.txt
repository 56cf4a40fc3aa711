# A folder uses only those before it, and solvers/ and programs/ do not use each other.
add_subdirectory(core)
add_subdirectory(solvers)
if(has_command_line)
  add_subdirectory(programs)
  add_subdirectory(report)
  add_subdirectory(cli)
endif()
