sharkcheck_library(driver PUBLIC sharkcheck::search sharkcheck::solvers)
