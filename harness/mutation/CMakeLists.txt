sharkcheck_library(mutation PUBLIC sharkcheck::subjects sharkcheck::store sharkcheck::properties)
