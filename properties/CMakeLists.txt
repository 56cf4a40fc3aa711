add_subdirectory(search)
add_subdirectory(generators)
add_subdirectory(driver)
sharkcheck_library(properties PUBLIC sharkcheck::driver sharkcheck::generators)
