# The C++ of each page becomes one program, and its TOML one scene.

# Sets `result` to the page's blocks in that language, one after the other.
function(blocks_of page language result)
  file(READ ${page} rest)
  set(all "")
  while(rest MATCHES "```${language}\n(.*)")
    string(FIND "${CMAKE_MATCH_1}" "```" end)
    string(SUBSTRING "${CMAKE_MATCH_1}" 0 ${end} block)
    string(SUBSTRING "${CMAKE_MATCH_1}" ${end} -1 rest)
    string(APPEND all "${block}\n")
  endwhile()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

function(write name text)
  file(CONFIGURE OUTPUT ${name} CONTENT "@text@" @ONLY)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)

  blocks_of(${page} cpp code)
  if(code)
    if(NOT code MATCHES "int main\\(")
      string(REGEX MATCHALL "#include [^\n]*\n" includes "${code}")
      string(REGEX REPLACE "#include [^\n]*\n" "" code "${code}")
      string(JOIN "" includes "#include <algorithm>\n#include <cstdio>\n#include <carom/carom.hpp>\n" ${includes})
      set(code "${includes}\nint main() {\n${code}}\n")
    endif()
    write(${name}.cpp "${code}")
    add_executable(docs_${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_compile_options(docs_${name} PRIVATE -O0)
    target_link_libraries(docs_${name} PRIVATE carom::carom TBB::tbb)
    add_test(NAME docs_${name} COMMAND docs_${name})
  endif()

  blocks_of(${page} toml scene)
  if(scene)
    write(${name}.toml "${scene}")
    add_test(NAME docs_${name}_scene COMMAND carom_program run ${name}.toml --steps 2)
  endif()
endforeach()

blocks_of(${PROJECT_SOURCE_DIR}/docs/tables.md csv table)
write(gas.csv "${table}")
# The tests of packaging build this project, around the README's program.
blocks_of(${PROJECT_SOURCE_DIR}/docs/building.md cmake project)
write(project.cmake "${project}")

add_test(NAME docs_links COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake)
