# find_package(sharkcheck) gives the libraries sharkcheck::* and the functions of Harness.cmake.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(nlohmann_json)
find_dependency(rapidcheck)
find_dependency(Boost CONFIG)
find_dependency(ICU COMPONENTS i18n uc)
include("${CMAKE_CURRENT_LIST_DIR}/Packages.cmake")
sharkcheck_find_command_line_libraries()

include("${CMAKE_CURRENT_LIST_DIR}/sharkcheck-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Harness.cmake")
