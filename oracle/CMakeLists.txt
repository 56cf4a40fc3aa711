sharkcheck_library(oracle PUBLIC sharkcheck::game)
