sharkcheck_library(process SMALL PUBLIC sharkcheck::support)
