# A sanitizer adds symbols of its own, and needs its runtime in the program.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME c_exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:carom_c>
    -DHEADER=${PROJECT_SOURCE_DIR}/include/carom/carom.h -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
  find_program(RUSTC rustc)
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
function(add_hash_test language example)
  add_test(NAME example_${language} COMMAND ${CMAKE_COMMAND} -DEXAMPLE=${example}
    "-DRUN=${CMAKE_CROSSCOMPILING_EMULATOR}"
    -DPROGRAM=$<TARGET_FILE:carom_program> -DSCENE=${examples}/ramp.toml
    -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hash.cmake)
endfunction()

function(add_c_example name library)
  add_executable(example_${name} ${examples}/ramp.c)
  # Windows looks for a DLL beside the program.
  set_target_properties(example_${name} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  carom_gnu_flags(warnings -Wall -Wextra -Wpedantic -Wconversion)
  target_compile_options(example_${name} PRIVATE ${warnings} ${carom_warnings_as_errors})
  target_link_libraries(example_${name} PRIVATE ${library})
  add_hash_test(${name} $<TARGET_FILE:example_${name}>)
endfunction()

if(CMAKE_C_COMPILER)
  add_c_example(c carom::carom)
  if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_c_example(c_shared carom::c)
  endif()
endif()

if(RUSTC)
  add_custom_command(OUTPUT example_rust DEPENDS ${examples}/ramp.rs carom_c
    COMMAND ${RUSTC} --edition 2021 ${examples}/ramp.rs -o example_rust -L $<TARGET_FILE_DIR:carom_c>
            -C link-arg=-Wl,-rpath,$<TARGET_FILE_DIR:carom_c>)
  add_custom_target(build_example_rust ALL DEPENDS example_rust)
  add_hash_test(rust ${CMAKE_CURRENT_BINARY_DIR}/example_rust)
endif()
