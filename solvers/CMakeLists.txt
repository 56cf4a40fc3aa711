sharkcheck_library(solvers FOLDERS mutants simd PUBLIC sharkcheck::game PRIVATE hwy::hwy)
