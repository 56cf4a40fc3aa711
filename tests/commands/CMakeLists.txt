# The commands, run as a user would. `planted` is the same program with solvers that misbehave.
# Its calls of parse_cases() go through planted_subtle.cpp, which gives the reader a fault.
sharkcheck_add_harness(planted planted.cpp planted_subtle.cpp LIBRARIES
  -Wl,--wrap=_ZN10sharkcheck11parse_casesESt17basic_string_viewIcSt11char_traitsIcEERKNSt7__cxx1112basic_stringIcS2_SaIcEEE)
# planted.cpp insists on it, to show that the fuzz targets get the harness's own settings.
target_compile_definitions(planted PRIVATE SET_ON_THE_HARNESS)

# A user's harness, with properties of its own. It needs no fuzz targets.
add_executable(owned owned.cpp)
target_link_libraries(owned PRIVATE sharkcheck::cli)
target_compile_options(owned PRIVATE -O0)

add_library(failing_calls MODULE failing_calls.cpp)
target_link_libraries(failing_calls PRIVATE ${CMAKE_DL_LIBS})

add_custom_target(commands_tests DEPENDS sharkcheck planted owned failing_calls)

set(environment "SHARKCHECK=$<TARGET_FILE:sharkcheck>" "PLANTED=$<TARGET_FILE:planted>"
                "OWNED=$<TARGET_FILE:owned>" "FAILING_CALLS=$<TARGET_FILE:failing_calls>"
                "TEST_CACHE=${test_cache}")
function(add_module name module tier)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 3600 COST 60 LABELS commands-${tier}
                       FIXTURES_REQUIRED cache ENVIRONMENT "${environment};TEST_TIER=${tier}")
endfunction()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
if(NOT TARGET sharkcheck::fuzz_fast)
  list(FILTER modules EXCLUDE REGEX "^test_fuzz")
endif()
foreach(module IN LISTS modules)
  string(REGEX REPLACE "^test_|\\.py$" "" name ${module})
  add_module(commands.${name} ${module} quick)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${module})
  file(STRINGS ${module} marks REGEX "@nightly| nightly\\(")
  if(marks)
    add_module(commands.${name}.nightly ${module} nightly)
  endif()
endforeach()
