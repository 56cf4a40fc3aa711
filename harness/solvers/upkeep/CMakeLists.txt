sharkcheck_library(upkeep SMALL PUBLIC sharkcheck::store sharkcheck::workers)
