sharkcheck_library(campaign SMALL PUBLIC sharkcheck::session sharkcheck::workers)
