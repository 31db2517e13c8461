# The linker of every platform keeps one copy of an inline function.
if(CMAKE_NM)
  foreach(level IN LISTS carom_levels)
    string(TOLOWER ${level} level)
    add_test(NAME kernel_symbols_${level} COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
      "-DOBJECTS=$<TARGET_OBJECTS:carom_kernels_${level}>"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
  endforeach()
endif()

if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
foreach(way installed subdirectory fetched)
  add_test(NAME consumer_${way} COMMAND ${CMAKE_COMMAND}
    -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${way} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DGENERATOR=${CMAKE_GENERATOR} -DNM=${CMAKE_NM} "-DXSIMD=${carom_xsimd_include}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/build_consumer.cmake)
  set_tests_properties(consumer_${way} PROPERTIES LABELS packaging COST 100)
endforeach()
# It compiles the whole library again.
set_tests_properties(consumer_fetched PROPERTIES LABELS "packaging;slow")
