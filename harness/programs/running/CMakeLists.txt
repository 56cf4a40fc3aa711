sharkcheck_library(running PUBLIC sharkcheck::building sharkcheck::subject)
