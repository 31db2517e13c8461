find_path(CAROM_TOML_INCLUDE toml++/toml.h REQUIRED)
find_path(CAROM_XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(carom_io STATIC
  checkpoint.cpp
  input_file.cpp
  material_labels.cpp
  messages.cpp
  output_file.cpp
  records.cpp
  scene.cpp
  scene_obstacles.cpp
  scene_particles.cpp
  table_cells.cpp
  table_header.cpp
  table_reader.cpp
  table_writer.cpp
  text.cpp
  toml_screen.cpp
  toml_section.cpp
  trajectory.cpp)
add_library(carom::io ALIAS carom_io)
carom_target_flags(carom_io)
carom_compile_by_folder(carom_io)
set_target_properties(carom_io PROPERTIES
  EXPORT_NAME io POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_io PUBLIC carom)
# toml++ and xxHash are used as headers alone, so that a consumer of carom::io need not have them.
target_include_directories(carom_io SYSTEM PRIVATE ${CAROM_TOML_INCLUDE} ${CAROM_XXHASH_INCLUDE})
