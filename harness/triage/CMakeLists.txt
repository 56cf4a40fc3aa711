sharkcheck_library(triage PUBLIC sharkcheck::subjects sharkcheck::store)
