# EXAMPLE prints the state hash that PROGRAM reaches on SCENE. Both are started through RUN.
execute_process(COMMAND ${RUN} ${PROGRAM} run ${SCENE} --json OUTPUT_VARIABLE summary COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${RUN} ${EXAMPLE} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
string(JSON hash GET "${summary}" state_hash)
if(NOT output MATCHES "hash is ${hash}\r?\n")
  message(FATAL_ERROR "The program's hash is ${hash}, but the example says: ${output}")
endif()
