if(CMAKE_CROSSCOMPILING)
  # A packaged Catch2 is built for the host. Version 2 is one header, and can be built here.
  find_path(CAROM_CATCH2_INCLUDE catch2/catch.hpp REQUIRED)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(carom_catch STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  add_library(Catch2::Catch2WithMain ALIAS carom_catch)
  target_include_directories(carom_catch SYSTEM PUBLIC ${CAROM_CATCH2_INCLUDE})
  target_compile_options(carom_catch PRIVATE -O1)
else()
  find_package(Catch2 REQUIRED)
endif()
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(carom_test_cases OBJECT
  platform/exact_sum_test.cpp
  platform/executor_test.cpp
  platform/parallel_for_test.cpp
  platform/plumbing_test.cpp
  geometry/curves_test.cpp
  geometry/mask_test.cpp
  geometry/shapes_test.cpp
  geometry/sweep_test.cpp
  grid/grid_test.cpp
  grid/pair_finder_test.cpp
  space/drawing_test.cpp
  space/search_test.cpp
  space/slide_test.cpp
  space/space_test.cpp
  disks/layers_test.cpp
  response/friction_test.cpp
  response/materials_test.cpp
  response/rolling_test.cpp
  motion/drag_test.cpp
  motion/forcing_test.cpp
  motion/growth_test.cpp
  motion/heat_test.cpp
  motion/short_steps_test.cpp
  obstacles/bounces_test.cpp
  obstacles/changes_test.cpp
  obstacles/ground_test.cpp
  obstacles/loads_test.cpp
  obstacles/machines_test.cpp
  obstacles/screen_test.cpp
  obstacles/sinks_test.cpp
  impacts/chains_test.cpp
  impacts/continuous_test.cpp
  impacts/laws_test.cpp
  impacts/order_test.cpp
  impacts/tiles_test.cpp
  contacts/contact_laws_test.cpp
  contacts/contacts_test.cpp
  contacts/half_planes_test.cpp
  contacts/links_test.cpp
  contacts/overlap_test.cpp
  contacts/patches_test.cpp
  contacts/sleep_test.cpp
  step/determinism_test.cpp
  step/discrete_test.cpp
  events/hits_test.cpp
  events/sensors_test.cpp
  events/touches_test.cpp
  step/periodic_test.cpp
  world/links_test.cpp
  world/queries_test.cpp
  world/random_calls_test.cpp
  world/scatter_test.cpp
  world/snapshot_test.cpp
  world/sources_test.cpp
  world/world_test.cpp
  measure/measure_test.cpp
  measure/profile_test.cpp
  measure/stress_test.cpp)
target_include_directories(carom_test_cases PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(carom_test_cases PUBLIC carom::carom Catch2::Catch2WithMain Threads::Threads)

add_executable(carom_tests
  support/allocations.cpp
  platform/lanes_test.cpp
  platform/resources_test.cpp
  contacts/deep_pile_test.cpp
  c/calls_test.cpp
  c/header_test.cpp
  io/checkpoint_test.cpp
  io/frames_test.cpp
  io/limits_test.cpp
  io/links_test.cpp
  io/experiments_test.cpp
  io/materials_test.cpp
  io/obstacles_test.cpp
  io/output_test.cpp
  io/scene_test.cpp
  io/table_test.cpp
  apps/sandbox_test.cpp
  measure/hard_disks_test.cpp)
target_link_libraries(carom_tests PRIVATE
  carom_test_cases carom_sandbox carom::io nlohmann_json::nlohmann_json)
carom_add_kernels(carom_tests platform/lanes_kernels.cpp)
target_compile_definitions(carom_tests PRIVATE ${carom_kernel_family}
  CAROM_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(carom_test_cases PUBLIC CAROM_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
if(MSVC)
  # A packaged Catch2 is built as C++14 there, and cannot print these.
  target_compile_definitions(carom_test_cases PUBLIC CATCH_CONFIG_NO_CPP17_STRING_VIEW CATCH_CONFIG_NO_CPP17_BYTE)
endif()
set(test_targets carom_test_cases carom_tests)
# The slowest come first, so that two cores end together.
set(library_folders step impacts contacts obstacles platform space world events geometry grid disks response motion measure)

if(NOT WIN32)
  target_sources(carom_tests PRIVATE io/posix_files_test.cpp)
endif()

# These workers are plain threads that take their tasks in random order. The linker prefers them to
# the library's own. ThreadSanitizer needs them too: it cannot see inside a packaged oneTBB.
if(CAROM_USE_TBB)
  find_package(TBB REQUIRED)
  target_sources(carom_tests PRIVATE support/tbb_threads.cpp platform/tbb_test.cpp)
  target_link_libraries(carom_tests PRIVATE TBB::tbb)

  add_executable(carom_tests_shuffled support/shuffled_workers.cpp)
  target_link_libraries(carom_tests_shuffled PRIVATE carom_test_cases)
  list(APPEND test_targets carom_tests_shuffled)
  # A case marked [serial] is slow, and too small to use the workers. It would do the same again.
  foreach(folder IN LISTS library_folders)
    add_test(NAME shuffled_${folder} COMMAND carom_tests_shuffled "[${folder}]~[serial]")
    set_tests_properties(shuffled_${folder} PROPERTIES
      LABELS shuffled FAIL_REGULAR_EXPRESSION "No test cases matched")
  endforeach()
else()
  target_sources(carom_tests PRIVATE support/shuffled_workers.cpp)
endif()

# These drive the program with GNU's tools, and stop it through Linux's loader.
if(CAROM_USE_TBB AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(carom_stopper MODULE support/stopper.cpp)
  carom_target_flags(carom_stopper)
  set_target_properties(carom_stopper PROPERTIES CXX_VISIBILITY_PRESET default)
  target_link_libraries(carom_stopper PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(carom_tests carom_program carom_stopper)
  target_sources(carom_tests PRIVATE apps/cli_test.cpp apps/resume_test.cpp apps/saving_test.cpp)
  target_compile_definitions(carom_tests PRIVATE
    CAROM_PROGRAM="$<TARGET_FILE:carom_program>" CAROM_STOPPER="$<TARGET_FILE:carom_stopper>")
endif()

# For apps/window_test.py.
if(TARGET carom_view AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  find_package(SDL2 REQUIRED)
  add_library(carom_fingers MODULE support/fingers.cpp)
  carom_target_flags(carom_fingers)
  target_link_libraries(carom_fingers PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
endif()

# Tests mix whole numbers and floats freely, and compile in half the time at this level. Clang
# objects to the __COUNTER__ in Catch2's macros.
carom_gnu_flags(test_flags -O1 -Wno-conversion -Wno-sign-conversion)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  carom_gnu_flags(clang_flags -Wno-unknown-warning-option -Wno-c2y-extensions)
endif()
foreach(target IN LISTS test_targets)
  carom_target_flags(${target})
  carom_compile_by_folder(${target})
  target_compile_options(${target} PRIVATE ${test_flags} ${clang_flags})
endforeach()
if(WIN32)
  # Added last, so that it is compiled alone: <windows.h> defines words such as `near`.
  target_sources(carom_tests PRIVATE io/windows_files_test.cpp)
endif()

foreach(folder apps ${library_folders} c io)
  add_test(NAME ${folder} COMMAND carom_tests "[${folder}]")
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()
add_test(NAME program_in_any_language COMMAND ${CMAKE_COMMAND} "-DRUN=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DPROGRAM=$<TARGET_FILE:carom_program> -P ${CMAKE_CURRENT_SOURCE_DIR}/apps/any_language.cmake)

include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  enable_language(C)
endif()
add_subdirectory(c)
add_subdirectory(packaging)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# The first Python on the path need not be the one that the system's packages are for.
foreach(python python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import ase" RESULT_VARIABLE lacks_ase OUTPUT_QUIET ERROR_QUIET)
  if(NOT lacks_ase)
    set(python_with_ase ${python})
  endif()
endforeach()
if(python_with_ase)
  add_test(NAME trajectories COMMAND ${python_with_ase}
    ${CMAKE_CURRENT_SOURCE_DIR}/io/trajectory_test.py $<TARGET_FILE:carom_program>)
else()
  message(WARNING "No Python has ASE, so trajectories are not tested")
endif()

foreach(script includes portable)
  add_test(NAME ${script} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
endforeach()
if(CAROM_USE_TBB)
  add_subdirectory(docs)
endif()
