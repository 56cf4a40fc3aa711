sharkcheck_library(search PUBLIC sharkcheck::oracle sharkcheck::solvers)
