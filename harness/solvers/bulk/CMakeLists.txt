sharkcheck_library(bulk PUBLIC sharkcheck::solvers PRIVATE Threads::Threads)
