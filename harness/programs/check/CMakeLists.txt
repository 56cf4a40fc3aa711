sharkcheck_library(check PUBLIC sharkcheck::session sharkcheck::repair)
