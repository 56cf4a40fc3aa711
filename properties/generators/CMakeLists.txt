sharkcheck_library(generators PUBLIC sharkcheck::search rapidcheck)
