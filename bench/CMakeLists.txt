find_package(benchmark REQUIRED)

add_executable(carom_bench game.cpp mask.cpp pair_finder.cpp space.cpp step.cpp)
carom_target_flags(carom_bench)
target_include_directories(carom_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(carom_bench PRIVATE carom::carom benchmark::benchmark_main)

add_executable(carom_accuracy accuracy.cpp)
carom_target_flags(carom_accuracy)
target_include_directories(carom_accuracy PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(carom_accuracy PRIVATE carom::carom)
