add_custom_target(cmake_tests)
add_test(NAME cmake.CheckIncludes
         COMMAND ${CMAKE_COMMAND} "-DSCRIPT=${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake"
                 "-DROOT=${CMAKE_CURRENT_BINARY_DIR}/tree"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/check_includes_test.cmake")

if(CMAKE_GENERATOR STREQUAL "Ninja")
  add_test(NAME cmake.Embedding
           COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DNINJA=${CMAKE_MAKE_PROGRAM}"
                   "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/owner"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/embedding_test.cmake")
endif()
