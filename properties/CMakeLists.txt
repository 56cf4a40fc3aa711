add_subdirectory(search)
add_subdirectory(driver)
sharkcheck_library(properties PUBLIC sharkcheck::driver PRIVATE rapidcheck)
