sharkcheck_library(mutation SMALL PUBLIC sharkcheck::workers sharkcheck::store sharkcheck::properties)
