add_executable(make_page make_page.cpp)
target_link_libraries(make_page PRIVATE sharkcheck::report)
set_target_properties(make_page PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
sharkcheck_set_warnings(make_page)
add_custom_target(browser_tests DEPENDS make_page sharkcheck)

set(SHARKCHECK_BROWSER_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has Selenium")
add_test(NAME browser COMMAND "${SHARKCHECK_BROWSER_PYTHON}" -B -m unittest discover -v
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(browser PROPERTIES LABELS browser TIMEOUT 600 ENVIRONMENT
                     "MAKE_PAGE=$<TARGET_FILE:make_page>;SHARKCHECK=$<TARGET_FILE:sharkcheck>")
