# What only GCC and Clang take stays in platform/compiler.hpp, and nothing needs a macOS above 11.
cmake_minimum_required(VERSION 3.22)

file(GLOB_RECURSE sources RELATIVE ${ROOT}
  ${ROOT}/include/* ${ROOT}/src/*pp ${ROOT}/tests/*pp ${ROOT}/examples/*pp ${ROOT}/bench/*pp)
if(NOT sources)
  message(FATAL_ERROR "${ROOT} has no sources")
endif()
list(REMOVE_ITEM sources src/platform/compiler.hpp)

set(gnu "__builtin|__attribute|__atomic|__sync_|__asm|__int128|__restrict|gnu::|pragma GCC")
set(new_macos "<memory_resource>|<format>|<print>|chars_format|to_chars\\(")
foreach(source IN LISTS sources)
  file(STRINGS ${ROOT}/${source} lines REGEX "${gnu}|${new_macos}")
  # A public header cannot include the private one.
  list(FILTER lines EXCLUDE REGEX "^#define CAROM_VISIBLE ")
  if(source MATCHES "^include/")
    # MSVC would read it in the user's code page.
    file(STRINGS ${ROOT}/${source} beyond_ascii ENCODING UTF-8 REGEX "[^ -~]")
    list(APPEND lines ${beyond_ascii})
  endif()
  if(lines)
    message(SEND_ERROR "${source} is not portable: ${lines}")
  endif()
endforeach()
