sharkcheck_library(explain SMALL PUBLIC sharkcheck::driver)
