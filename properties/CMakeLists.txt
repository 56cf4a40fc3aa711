add_subdirectory(search)
add_subdirectory(generators)
add_subdirectory(driver)
sharkcheck_library(properties SMALL PUBLIC sharkcheck::driver sharkcheck::generators)
