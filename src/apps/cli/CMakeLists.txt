find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

add_executable(carom_program
  console.cpp
  info.cpp
  interruption.cpp
  main.cpp
  outputs.cpp
  pairs.cpp
  recorder.cpp
  run.cpp
  scale.cpp
  summary.cpp
  threads.cpp
  tiling.cpp
  trace_file.cpp)
carom_target_flags(carom_program)
carom_compile_by_folder(carom_program)
set_target_properties(carom_program PROPERTIES
  OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(carom_program PRIVATE
  carom::io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
