# A project that puts the installed package into a shared library. scripts/test-package builds it.
cmake_minimum_required(VERSION 3.22)
project(shared LANGUAGES CXX)
find_package(sharkcheck 1 REQUIRED)

add_library(scores SHARED scores.cpp)
target_link_libraries(scores PRIVATE sharkcheck::oracle sharkcheck::solvers)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE scores)
