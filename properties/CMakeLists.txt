sharkcheck_library(properties PUBLIC sharkcheck::isolation PRIVATE rapidcheck)
