if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION GREATER_EQUAL 1938)
  set(carom_is_cl ON)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(carom_is_cl OFF)
else()
  message(FATAL_ERROR "carom needs GCC, Clang, or the MSVC of Visual Studio 17.8 or later, "
                      "not ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()

option(CAROM_WARNINGS_AS_ERRORS "Fail on compiler warnings in carom's own code"
       "$ENV{CAROM_WARNINGS_AS_ERRORS}")

set(carom_warnings_as_errors $<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:$<IF:$<BOOL:${MSVC}>,/WX,-Werror>>)

# Sets `result` to flags of GCC and Clang as this compiler takes them. clang-cl would ignore most of
# them bare, and MSVC gets none.
function(carom_gnu_flags result)
  if(carom_is_cl)
    set(ARGN "")
  elseif(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# The flags of every target in this project. None of them reaches a consumer.
function(carom_target_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A plugin that links carom exports none of it, so two with different versions cannot clash.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fwasm-exceptions -msimd128)
  endif()
  # Every CPU must round alike: no fused multiply-add, and no fast-math from a parent project.
  carom_gnu_flags(rounding -fno-fast-math -ffp-contract=off -fno-math-errno)
  carom_gnu_flags(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
  if(MSVC)
    # MSVC's "precise" fuses nothing. clang-cl's does, until it gets the flags above.
    target_compile_options(${target} PRIVATE /fp:precise /EHsc /utf-8 /permissive- /bigobj)
  endif()
  if(carom_is_cl)
    target_compile_options(${target} PRIVATE /Zc:preprocessor /Zc:inline)
  elseif(MSVC)
    # It would warn that this overrides a parent's /fp:fast.
    target_compile_options(${target} PRIVATE -Wno-unknown-warning-option -Wno-overriding-complex-range)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  endif()
  target_compile_options(${target} PRIVATE ${rounding} ${warnings} ${carom_warnings_as_errors})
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
