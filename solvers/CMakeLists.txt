# No solver may see another, even by sharing a translation unit.
sharkcheck_library(solvers APART FOLDERS mutants simd PUBLIC sharkcheck::game PRIVATE hwy::hwy)
sharkcheck_join_each_solver(sharkcheck_solvers)
