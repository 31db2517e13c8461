# The static library has these calls too, but hides them like the rest of its symbols.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_library(carom_c SHARED ${sources})
add_library(carom::c ALIAS carom_c)
carom_target_flags(carom_c)
carom_compile_by_folder(carom_c)
target_compile_definitions(carom_c PRIVATE CAROM_EXPORT_C)
target_link_libraries(carom_c PRIVATE carom)
target_include_directories(carom_c PUBLIC ${public_headers})
set_target_properties(carom_c PROPERTIES
  EXPORT_NAME c SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON
  INTERFACE_COMPILE_FEATURES "") # A caller needs no C++20.
if(NOT CAROM_INSTALL)
  set_target_properties(carom_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# It exports the functions of the header. On Linux, the standard library's templates must be kept out.
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)
if(WIN32)
  set(header ${PROJECT_SOURCE_DIR}/include/carom/carom.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "carom_[a-z_]+\\(" calls "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" calls "${calls}")
  file(CONFIGURE OUTPUT ${exports}.def CONTENT "EXPORTS\n${calls}")
  target_sources(carom_c PRIVATE ${exports}.def)
  set_target_properties(carom_c PROPERTIES PREFIX "")
elseif(NOT APPLE)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: carom_*; local: *; };\n")
  target_link_options(carom_c PRIVATE LINKER:--version-script=${exports})
endif()
