if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "carom needs GCC or Clang, not ${CMAKE_CXX_COMPILER_ID}")
endif()

option(CAROM_WARNINGS_AS_ERRORS "Fail on compiler warnings in carom's own code"
       "$ENV{CAROM_WARNINGS_AS_ERRORS}")

# The flags of every target in this project. None of them reaches a consumer.
function(carom_target_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE
    # Every CPU must round alike: no fused multiply-add, and no fast-math from a parent project.
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
    $<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns of this in its own std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()
