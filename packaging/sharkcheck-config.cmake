# find_package(sharkcheck) gives the libraries sharkcheck::* and the functions of Harness.cmake.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(nlohmann_json)
find_dependency(pugixml)
find_dependency(rapidcheck)
find_dependency(Boost CONFIG COMPONENTS locale program_options)
find_dependency(ICU COMPONENTS i18n uc)
find_dependency(PkgConfig)
pkg_check_modules(SHARKCHECK_SYSTEM REQUIRED QUIET IMPORTED_TARGET glib-2.0 libdw libelf libseccomp)

include("${CMAKE_CURRENT_LIST_DIR}/sharkcheck-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Harness.cmake")
