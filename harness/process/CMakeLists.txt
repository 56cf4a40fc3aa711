sharkcheck_library(process PUBLIC sharkcheck::support)
