sharkcheck_library(campaign PUBLIC sharkcheck::triage sharkcheck::properties sharkcheck::fuzz
                   sharkcheck::runner)
