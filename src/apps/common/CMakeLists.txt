# For the two programs with a command line. The page takes only headers from here.
find_package(CLI11 2.1 REQUIRED)

add_library(carom_common STATIC outputs.cpp)
carom_target_flags(carom_common)
target_link_libraries(carom_common PUBLIC carom::io CLI11::CLI11)

# For a file that includes CLI11, which is slow to optimise and runs only once.
function(carom_parses_flags source)
  carom_gnu_flags(lightly -O1)
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "$<$<CONFIG:Release>:${lightly}>")
endfunction()

function(carom_takes_utf8 program)
  if(MSVC OR CMAKE_CXX_SIMULATE_ID STREQUAL "MSVC")
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest)
  elseif(WIN32)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc)
  endif()
endfunction()
