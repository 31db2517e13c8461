# A kernel object may export its table and nothing else. The linker could pick any other function
# in it for the whole program, which would then crash on a CPU without that instruction set.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} -C -g --defined-only ${object}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  if(NOT symbols MATCHES "compiled_kernels<")
    message(FATAL_ERROR "${object} has no kernel table")
  endif()
  string(REGEX REPLACE "[^\n]*compiled_kernels<[^\n]*\n" "" others "${symbols}")
  if(others MATCHES " [TtWwi] ")
    message(FATAL_ERROR "${object} exports code:\n${others}")
  endif()
endforeach()
