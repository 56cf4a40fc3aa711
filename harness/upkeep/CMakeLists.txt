sharkcheck_library(upkeep PUBLIC sharkcheck::store sharkcheck::driver)
