sharkcheck_library(game APART PUBLIC sharkcheck::support)
