sharkcheck_library(search PUBLIC sharkcheck::oracle sharkcheck::solvers PRIVATE hwy::hwy)
sharkcheck_embed(sharkcheck_search bank_files "${CMAKE_CURRENT_SOURCE_DIR}" bank.txt)

if(SHARKCHECK_TESTS)
  add_executable(sharkcheck_make_bank tools/make_bank.cpp)
  target_link_libraries(sharkcheck_make_bank PRIVATE sharkcheck::search)
  sharkcheck_set_warnings(sharkcheck_make_bank)
endif()
