sharkcheck_library(game PUBLIC sharkcheck::support)
