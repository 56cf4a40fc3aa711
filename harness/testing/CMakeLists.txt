sharkcheck_library(testing COLD PUBLIC sharkcheck::generators rapidcheck_gtest
                   PRIVATE sharkcheck::triage sharkcheck::report)
