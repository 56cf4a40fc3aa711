sharkcheck_library(replay SMALL PUBLIC sharkcheck::campaign sharkcheck::check)
