sharkcheck_library(triage SMALL PUBLIC sharkcheck::store sharkcheck::driver)
