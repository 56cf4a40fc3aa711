sharkcheck_library(testing PUBLIC sharkcheck::generators rapidcheck_gtest
                   PRIVATE sharkcheck::triage sharkcheck::report)
