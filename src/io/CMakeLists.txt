find_path(CAROM_FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)
find_path(CAROM_FMT_INCLUDE fmt/compile.h REQUIRED)
find_path(CAROM_TOML_INCLUDE toml++/toml.h REQUIRED)
find_path(CAROM_UTFCPP_INCLUDE utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(CAROM_XXHASH_INCLUDE xxhash.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^file_system_")
add_library(carom_io STATIC ${sources})
add_library(carom::io ALIAS carom_io)
carom_target_flags(carom_io)
carom_compile_by_folder(carom_io)
if(WIN32)
  target_sources(carom_io PRIVATE file_system_windows.cpp)
  target_link_libraries(carom_io PRIVATE advapi32)
else()
  target_sources(carom_io PRIVATE file_system_posix.cpp)
endif()
set_target_properties(carom_io PROPERTIES
  EXPORT_NAME io POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_io PUBLIC carom)
# All five are used as headers alone, so that a consumer of carom::io need not have them.
target_include_directories(carom_io SYSTEM PRIVATE
  ${CAROM_FAST_FLOAT_INCLUDE} ${CAROM_FMT_INCLUDE} ${CAROM_TOML_INCLUDE} ${CAROM_UTFCPP_INCLUDE} ${CAROM_XXHASH_INCLUDE})
# A consumer may use them too, in another version or with other settings. The linker keeps one of two
# inline functions with the same name, so ours get namespaces of their own. xxHash's are static.
target_compile_definitions(carom_io PRIVATE
  fast_float=carom_fast_float fmt=carom_fmt toml=carom_toml utf8=carom_utf8 FMT_HEADER_ONLY)
