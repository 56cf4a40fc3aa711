sharkcheck_library(replay COLD PUBLIC sharkcheck::campaign sharkcheck::check)
