add_test(NAME cmake.CheckIncludes
         COMMAND ${CMAKE_COMMAND} "-DSCRIPT=${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake"
                 "-DROOT=${CMAKE_CURRENT_BINARY_DIR}/tree"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/check_includes_test.cmake")
