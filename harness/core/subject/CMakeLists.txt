sharkcheck_library(subject SMALL PUBLIC sharkcheck::oracle)
