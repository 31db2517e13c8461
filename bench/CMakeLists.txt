find_package(benchmark REQUIRED)

add_executable(carom_bench pair_finder.cpp step.cpp)
carom_target_flags(carom_bench)
target_link_libraries(carom_bench PRIVATE carom::carom benchmark::benchmark_main)
