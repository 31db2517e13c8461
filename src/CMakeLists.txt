find_package(xsimd REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  platform/*.cpp geometry/*.cpp grid/*.cpp space/*.cpp disks/*.cpp response/*.cpp motion/*.cpp
  obstacles/*.cpp events/*.cpp impacts/*.cpp contacts/*.cpp step/*.cpp world/*.cpp measure/*.cpp
  c/*.cpp)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "kernels\\.cpp$")
list(FILTER sources EXCLUDE REGEX "kernels\\.cpp$|/workers_")

add_library(carom STATIC ${sources})
carom_add_kernels(carom ${kernels})
add_library(carom::carom ALIAS carom)
carom_target_flags(carom)
# Before the workers are added: a test links its own in their place.
carom_compile_by_folder(carom)
set_target_properties(carom PROPERTIES
  POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(carom PRIVATE CAROM_VERSION="${PROJECT_VERSION}" ${carom_kernel_family})
set(public_headers
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(carom PUBLIC ${public_headers})
if(EMSCRIPTEN)
  target_sources(carom PRIVATE platform/workers_serial.cpp)
  # Errors are exceptions, which a program catches only if it is built for the same kind. The heap
  # starts at 16 MB, which is room for some 50,000 disks.
  target_compile_options(carom INTERFACE -fwasm-exceptions)
  target_link_options(carom INTERFACE -fwasm-exceptions -sALLOW_MEMORY_GROWTH)
else()
  find_package(TBB 2021.5 REQUIRED)
  target_sources(carom PRIVATE platform/workers_tbb.cpp)
  target_link_libraries(carom PRIVATE TBB::tbb)
  add_subdirectory(c)
endif()

if(CAROM_BUILD_IO)
  add_subdirectory(io)
endif()
if(CAROM_BUILD_PYTHON)
  add_subdirectory(apps/python)
endif()
if(CAROM_BUILD_PROGRAM OR (CAROM_BUILD_VIEWER AND NOT EMSCRIPTEN))
  add_subdirectory(apps/common)
endif()
if(CAROM_BUILD_PROGRAM)
  add_subdirectory(apps/cli)
endif()
if(CAROM_BUILD_TESTS OR CAROM_BUILD_VIEWER)
  add_subdirectory(apps/sandbox)
endif()
if(CAROM_BUILD_VIEWER)
  add_subdirectory(apps/web)
endif()
if(CAROM_BUILD_VIEWER AND NOT EMSCRIPTEN)
  add_subdirectory(apps/view)
endif()
