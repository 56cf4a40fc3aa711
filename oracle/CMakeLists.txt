sharkcheck_library(oracle PUBLIC sharkcheck::solvers)
