if(NOT EMSCRIPTEN)
  # Not built, but known to the linter.
  add_library(carom_bridge OBJECT EXCLUDE_FROM_ALL bridge.cpp)
  carom_target_flags(carom_bridge)
  target_link_libraries(carom_bridge PRIVATE carom_sandbox)
  return()
endif()

# The folder site/ of the build gets all that a web server needs.
set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.toml ${PROJECT_SOURCE_DIR}/examples/*.csv)
file(GLOB page_files CONFIGURE_DEPENDS page/*)

add_executable(carom_web bridge.cpp ../sandbox/renderer.cpp)
carom_target_flags(carom_web)
set_target_properties(carom_web PROPERTIES
  OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS "${examples}")
target_link_libraries(carom_web PRIVATE carom_sandbox)
target_link_options(carom_web PRIVATE
  --no-entry -sEXPORT_ES6 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sEXPORTED_RUNTIME_METHODS=cwrap,stringToNewUTF8,FS,GL -sEXPORTED_FUNCTIONS=_malloc,_free
  -sSTACK_OVERFLOW_CHECK=2) # Without it, an overflow would silently write over static data.
foreach(example IN LISTS examples)
  cmake_path(GET example FILENAME name)
  target_link_options(carom_web PRIVATE "SHELL:--embed-file \"${example}@examples/${name}\"")
endforeach()

list(FILTER page_files EXCLUDE REGEX "\\.d\\.ts$")
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${site}/${name} COPYONLY)
endforeach()
