sharkcheck_library(explain PUBLIC sharkcheck::oracle)
