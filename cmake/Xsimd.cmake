# Sets `carom_xsimd_include`. Its target is not linked, as Debian's asks for a library, xtl, that it
# does not need.
find_package(xsimd QUIET)
if(xsimd_FOUND)
  get_target_property(carom_xsimd_include xsimd INTERFACE_INCLUDE_DIRECTORIES)
elseif(CAROM_FETCH_XSIMD)
  include(FetchContent)
  # That folder has no CMakeLists.txt, so the build gains no target or install rule.
  FetchContent_Declare(carom_xsimd GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git
                       GIT_TAG 14.2.0 GIT_SHALLOW ON SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(carom_xsimd)
  set(carom_xsimd_include ${carom_xsimd_SOURCE_DIR}/include)
else()
  message(FATAL_ERROR "carom needs xsimd. Install it, name its prefix in CMAKE_PREFIX_PATH, "
                      "or allow a download with -DCAROM_FETCH_XSIMD=ON.")
endif()
