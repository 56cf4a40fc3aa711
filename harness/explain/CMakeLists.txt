sharkcheck_library(explain PUBLIC sharkcheck::driver)
