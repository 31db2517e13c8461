add_executable(state_hashes state_hashes.cpp)
carom_target_flags(state_hashes)
set_target_properties(state_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(state_hashes PRIVATE ..)
target_link_libraries(state_hashes PRIVATE carom::carom)
if(EMSCRIPTEN)
  # It has the default stack, and aborts if that is too small.
  target_link_options(state_hashes PRIVATE -sSTACK_OVERFLOW_CHECK=2)
endif()
