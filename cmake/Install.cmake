# What `cmake --install` and the .deb hold. No absolute path is built in, so the tree can be moved.

include(CMakePackageConfigHelpers)

sharkcheck_install_harness(sharkcheck)
install(FILES packaging/sharkcheck.bash RENAME sharkcheck
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN sharkcheck-out EXCLUDE
        PATTERN sharkcheck-nightly EXCLUDE)
install(FILES README.md README.ko.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

# The CMake package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sharkcheck)
get_property(libraries GLOBAL PROPERTY SHARKCHECK_LIBRARIES)
# The program does not link them all, and yet building it must be enough to install or to package.
add_dependencies(sharkcheck ${libraries})
install(TARGETS ${libraries} EXPORT sharkcheck-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/sharkcheck)
install(EXPORT sharkcheck-targets NAMESPACE sharkcheck:: DESTINATION ${package_folder})
install(DIRECTORY include/sharkcheck DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
write_basic_package_version_file(sharkcheck-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES packaging/sharkcheck-config.cmake cmake/Harness.cmake cmake/Packages.cmake
              "${PROJECT_BINARY_DIR}/sharkcheck-config-version.cmake"
        DESTINATION ${package_folder})
# The steps of an owner's CI. Harness.cmake looks for them here.
install(PROGRAMS scripts/action scripts/nightly DESTINATION ${CMAKE_INSTALL_LIBDIR}/sharkcheck/scripts)
install(FILES scripts/lib/build.sh scripts/lib/common.sh scripts/lib/packages.sh
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/sharkcheck/scripts/lib)

# The Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sharkcheck authors" CACHE STRING "Maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks programs and in-process solvers for Baekjoon problem 19236 against the
rules, with property tests, fuzzing and a regression corpus.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What `check` builds and runs programs with, and the symbolizer for sanitizer reports.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "g++, gcc, binutils, python3, default-jdk-headless | java-sdk-headless, nodejs, llvm, python3-clang")
# Beyond the first two, what a project needs to use the CMake package.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "bash-completion, pypy3, rustc, cmake, clang, libclang-rt-dev, libfmt-dev, libhwy-dev, \
nlohmann-json3-dev, libpugixml-dev, librapidcheck-dev, libboost-program-options-dev, libboost-locale-dev, libicu-dev, \
libdw-dev, libelf-dev, libglib2.0-dev, libseccomp-dev, libgtest-dev, pkg-config")
include(CPack)
