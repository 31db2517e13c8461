# The static library has these calls too, but hides them like the rest of its symbols.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_library(carom_c SHARED ${sources})
add_library(carom::c ALIAS carom_c)
carom_target_flags(carom_c)
carom_compile_by_folder(carom_c)
target_compile_definitions(carom_c PRIVATE CAROM_EXPORT_C)
target_link_libraries(carom_c PRIVATE carom)
target_include_directories(carom_c PUBLIC ${public_headers})
target_link_options(carom_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(carom_c PROPERTIES
  EXPORT_NAME c SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON
  INTERFACE_COMPILE_FEATURES "") # A caller needs no C++20.
if(NOT CAROM_INSTALL)
  set_target_properties(carom_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
