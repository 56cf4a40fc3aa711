sharkcheck_library(campaign PUBLIC sharkcheck::triage sharkcheck::report sharkcheck::properties)
