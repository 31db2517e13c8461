# The instruction sets that kernels are compiled for. src/platform/dispatch.cpp asks the CPU for the
# same features. The compiler names the target, since CMAKE_SYSTEM_PROCESSOR may name the host.
include(CheckCXXSymbolExists)
if(carom_is_cl)
  string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" x64 CAROM_TARGETS_X86)
else()
  check_cxx_symbol_exists(__x86_64__ "" CAROM_TARGETS_X86)
endif()
check_cxx_symbol_exists(__aarch64__ "" CAROM_TARGETS_ARM)

set(carom_levels SCALAR)
if(CAROM_TARGETS_X86)
  set(carom_kernel_family CAROM_KERNELS_X86)
  list(APPEND carom_levels SSE2 AVX2 AVX512)
  set(carom_flags_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(carom_flags_AVX512 ${carom_flags_AVX2} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  if(carom_is_cl)
    set(carom_flags_AVX2 /arch:AVX2)
    set(carom_flags_AVX512 /arch:AVX512)
  elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # There, GCC aligns its stack slots to only 16 bytes, and then assumes more.
    list(APPEND carom_flags_AVX2 -Wa,-muse-unaligned-vector-move)
    list(APPEND carom_flags_AVX512 -Wa,-muse-unaligned-vector-move)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns about its own AVX-512 headers.
    list(APPEND carom_flags_AVX512 -Wno-maybe-uninitialized -Wno-uninitialized)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^(18|19|20)\\.")
    # In these versions the 512 bits are a feature of their own, which Zig turns off.
    list(APPEND carom_flags_AVX512 -mevex512)
  endif()
  if(CAROM_EMULATE_AVX512)
    list(APPEND carom_kernel_family CAROM_EMULATE_AVX512)
    list(TRANSFORM carom_levels REPLACE AVX512 EMULATED)
    set(carom_flags_EMULATED -O1 -DXSIMD_WITH_EMULATED=1)
  endif()
elseif(CAROM_TARGETS_ARM)
  set(carom_kernel_family CAROM_KERNELS_ARM)
  list(APPEND carom_levels NEON)
elseif(EMSCRIPTEN)
  set(carom_kernel_family CAROM_KERNELS_WASM)
  list(APPEND carom_levels WASM)
endif()

# Kernels are optimised in every build type: what is not inlined would leak wide instructions. The
# compiler's own vectoriser only slows down the loops that are scalar on purpose.
carom_gnu_flags(carom_kernel_flags -O3 -fno-tree-vectorize -fno-tree-slp-vectorize)
if(MSVC)
  list(PREPEND carom_kernel_flags /O2 /Ob2)
  # Those cannot stand beside a Debug build's run-time checks. A parent project keeps its own.
  string(REGEX REPLACE "[/-]RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
  set(CMAKE_MSVC_RUNTIME_CHECKS "")
endif()

# Compiles the sources once for each level, into `library`.
function(carom_add_kernels library)
  foreach(level IN LISTS carom_levels)
    string(TOLOWER ${library}_kernels_${level} target)
    add_library(${target} OBJECT ${ARGN})
    carom_target_flags(${target})
    set_target_properties(${target} PROPERTIES
      POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_definitions(${target} PRIVATE CAROM_LEVEL_${level})
    target_compile_options(${target} PRIVATE ${carom_kernel_flags} ${carom_flags_${level}})
    if(CMAKE_CXX_FLAGS MATCHES "sanitize=address" AND NOT level STREQUAL "SCALAR")
      # These checks keep every batch in memory, and make the code ten times as large. The scalar
      # kernels have the same source, and get them.
      target_compile_options(${target} PRIVATE -fno-sanitize-address-use-after-scope
        -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
    endif()
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_include_directories(${target} SYSTEM PRIVATE ${carom_xsimd_include})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()
