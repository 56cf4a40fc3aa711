sharkcheck_library(session SMALL PUBLIC sharkcheck::triage sharkcheck::process sharkcheck::properties)
