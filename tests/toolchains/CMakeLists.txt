# These need Kotlin and JDK 25, and take minutes. scripts/test-toolchains builds and runs them.
add_executable(toolchain_tests EXCLUDE_FROM_ALL newest_test.cpp)
target_link_libraries(toolchain_tests PRIVATE sharkcheck::running test_helpers)
target_compile_options(toolchain_tests PRIVATE -O0)
set_target_properties(toolchain_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 "${PROJECT_BINARY_DIR}/tests")
sharkcheck_set_warnings(toolchain_tests)
