sharkcheck_library(subject COLD PUBLIC sharkcheck::oracle)
