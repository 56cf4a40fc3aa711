sharkcheck_library(triage COLD PUBLIC sharkcheck::store sharkcheck::driver)
