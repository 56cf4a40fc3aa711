sharkcheck_library(testing COLD PUBLIC sharkcheck::generators rapidcheck_gtest
                   PRIVATE sharkcheck::triage sharkcheck::workers)
# The weak references of support/coverage_profile.cpp draw nothing from GCC's libgcov.a. These names
# lie in the same members of it, and in a build without gcov they are not missed.
target_link_options(sharkcheck_testing INTERFACE LINKER:-u,__gcov_dump_int,-u,__gcov_reset_int)
