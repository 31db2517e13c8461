if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "carom needs GCC or Clang, not ${CMAKE_CXX_COMPILER_ID}")
endif()

option(CAROM_WARNINGS_AS_ERRORS "Fail on compiler warnings in carom's own code"
       "$ENV{CAROM_WARNINGS_AS_ERRORS}")

# The flags of every target in this project. None of them reaches a consumer.
function(carom_target_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A plugin that links carom exports none of it, so two with different versions cannot clash.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fwasm-exceptions -msimd128)
  endif()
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

# Most of a small file's time goes into its headers. So the files of a folder and its subfolders are
# compiled as one, which asks that their private names differ.
function(carom_compile_by_folder target)
  if(NOT CAROM_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+/" folder ${source})
    # By this word, Clang's analyser knows to look into the files that a unit includes.
    string(MAKE_C_IDENTIFIER "UnifiedSource_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
