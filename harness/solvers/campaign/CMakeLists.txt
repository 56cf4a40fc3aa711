sharkcheck_library(campaign COLD PUBLIC sharkcheck::session sharkcheck::workers)
