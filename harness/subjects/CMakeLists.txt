sharkcheck_library(subjects PUBLIC sharkcheck::programs sharkcheck::fuzz)
