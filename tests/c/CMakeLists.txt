add_test(NAME c_exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:carom_c>
  -DHEADER=${PROJECT_SOURCE_DIR}/include/carom/carom.h -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
# A sanitizer adds symbols of its own, and needs its runtime in the program.
if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  set_tests_properties(c_exports PROPERTIES DISABLED ON)
else()
  find_program(RUSTC rustc)
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
function(add_hash_test language example)
  add_test(NAME example_${language} COMMAND ${CMAKE_COMMAND} -DEXAMPLE=${example}
    -DPROGRAM=$<TARGET_FILE:carom_program> -DSCENE=${examples}/ramp.toml
    -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hash.cmake)
endfunction()

if(CMAKE_C_COMPILER)
  add_executable(example_c ${examples}/ramp.c)
  set_target_properties(example_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(example_c PRIVATE -Wall -Wextra -Wpedantic -Wconversion
    $<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(example_c PRIVATE carom::carom)
  add_hash_test(c $<TARGET_FILE:example_c>)
endif()

if(RUSTC)
  add_custom_command(OUTPUT example_rust DEPENDS ${examples}/ramp.rs carom_c
    COMMAND ${RUSTC} --edition 2021 ${examples}/ramp.rs -o example_rust -L $<TARGET_FILE_DIR:carom_c>
            -C link-arg=-Wl,-rpath,$<TARGET_FILE_DIR:carom_c>)
  add_custom_target(build_example_rust ALL DEPENDS example_rust)
  add_hash_test(rust ${CMAKE_CURRENT_BINARY_DIR}/example_rust)
endif()
