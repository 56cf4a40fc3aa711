sharkcheck_library(workers COLD PUBLIC sharkcheck::subject sharkcheck::process
                   sharkcheck::fuzz sharkcheck::properties)
sharkcheck_embed(sharkcheck_workers fuzz_dictionaries "${PROJECT_SOURCE_DIR}/fuzz" *.dict)
