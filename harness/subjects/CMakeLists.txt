sharkcheck_library(isolation PUBLIC sharkcheck::search)
