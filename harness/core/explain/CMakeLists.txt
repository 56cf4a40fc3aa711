sharkcheck_library(explain COLD PUBLIC sharkcheck::driver)
