sharkcheck_library(session COLD PUBLIC sharkcheck::triage sharkcheck::process sharkcheck::properties)
