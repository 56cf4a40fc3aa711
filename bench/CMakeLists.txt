find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sharkcheck_bench ${sources})
target_link_libraries(sharkcheck_bench PRIVATE sharkcheck::search sharkcheck::bulk
                                               benchmark::benchmark fmt::fmt)
sharkcheck_set_warnings(sharkcheck_bench)

add_executable(sharkcheck_agreement agreement/main.cpp)
target_link_libraries(sharkcheck_agreement PRIVATE sharkcheck::search fmt::fmt Threads::Threads)
sharkcheck_set_warnings(sharkcheck_agreement)
