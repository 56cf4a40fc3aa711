sharkcheck_library(subjects PUBLIC sharkcheck::programs sharkcheck::fuzz sharkcheck::properties)
sharkcheck_embed(sharkcheck_subjects fuzz_dictionaries "${PROJECT_SOURCE_DIR}/fuzz" *.dict)
