sharkcheck_add_harness(sharkcheck_share solvers.cpp ../../examples/own-solver/own_solver.cpp)
