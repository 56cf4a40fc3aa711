sharkcheck_library(upkeep PUBLIC sharkcheck::store sharkcheck::search sharkcheck::solvers)
