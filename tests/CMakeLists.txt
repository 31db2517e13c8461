find_package(Catch2 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(xsimd REQUIRED)

add_library(carom_test_cases OBJECT
  platform/exact_sum_test.cpp
  platform/executor_test.cpp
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
  motion/drag_test.cpp
  motion/short_steps_test.cpp
  obstacles/bounces_test.cpp
  obstacles/changes_test.cpp
  obstacles/loads_test.cpp
  impacts/chains_test.cpp
  impacts/continuous_test.cpp
  impacts/laws_test.cpp
  impacts/order_test.cpp
  impacts/tiles_test.cpp
  contacts/contact_laws_test.cpp
  contacts/contacts_test.cpp
  contacts/half_planes_test.cpp
  contacts/overlap_test.cpp
  contacts/sleep_test.cpp
  step/determinism_test.cpp
  step/discrete_test.cpp
  events/hits_test.cpp
  events/sensors_test.cpp
  events/touches_test.cpp
  step/periodic_test.cpp
  world/queries_test.cpp
  world/random_calls_test.cpp
  world/scatter_test.cpp
  world/snapshot_test.cpp
  world/world_test.cpp
  measure/measure_test.cpp)
target_include_directories(carom_test_cases PUBLIC .)
target_link_libraries(carom_test_cases PUBLIC carom::carom Catch2::Catch2WithMain Threads::Threads)

add_executable(carom_tests
  support/allocations.cpp
  support/tbb_threads.cpp
  platform/host_test.cpp
  platform/lanes_test.cpp
  platform/resources_test.cpp
  contacts/deep_pile_test.cpp
  c/calls_test.cpp
  c/header_test.cpp
  io/checkpoint_test.cpp
  io/frames_test.cpp
  io/limits_test.cpp
  io/materials_test.cpp
  io/obstacles_test.cpp
  io/output_test.cpp
  io/scene_test.cpp
  io/table_test.cpp
  apps/cli_test.cpp
  apps/resume_test.cpp
  apps/sandbox_test.cpp
  apps/saving_test.cpp
  measure/hard_disks_test.cpp)
target_link_libraries(carom_tests PRIVATE
  carom_test_cases carom_sandbox carom::io TBB::tbb nlohmann_json::nlohmann_json)
carom_add_kernels(carom_tests platform/lanes_kernels.cpp)
target_compile_definitions(carom_tests PRIVATE ${carom_kernel_family}
  CAROM_PROGRAM="$<TARGET_FILE:carom_program>" CAROM_STOPPER="$<TARGET_FILE:carom_stopper>"
  CAROM_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

add_library(carom_stopper MODULE support/stopper.cpp)
carom_target_flags(carom_stopper)
target_link_libraries(carom_stopper PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(carom_tests carom_program carom_stopper)

# The library's cases again, on plain threads that take their tasks in random order. The linker
# prefers these workers to the library's own. ThreadSanitizer needs them too: it cannot see inside
# a packaged oneTBB.
add_executable(carom_tests_shuffled support/shuffled_workers.cpp)
target_link_libraries(carom_tests_shuffled PRIVATE carom_test_cases)

target_compile_definitions(carom_test_cases PUBLIC CAROM_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

foreach(target carom_test_cases carom_tests carom_tests_shuffled)
  carom_target_flags(${target})
  carom_compile_by_folder(${target})
  # Tests mix whole numbers and floats freely, and compile in half the time at this level.
  target_compile_options(${target} PRIVATE -O1 -Wno-conversion -Wno-sign-conversion
    # Clang objects to the __COUNTER__ in Catch2's macros.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-warning-option -Wno-c2y-extensions>)
endforeach()

add_test(NAME shuffled_workers COMMAND carom_tests_shuffled)
set_tests_properties(shuffled_workers PROPERTIES LABELS shuffled)
foreach(folder platform geometry grid space disks response motion obstacles events impacts contacts step world measure c io apps)
  add_test(NAME ${folder} COMMAND carom_tests "[${folder}]")
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()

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

add_test(NAME includes COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/includes.cmake)

include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  enable_language(C)
endif()
add_subdirectory(c)
add_subdirectory(docs)
add_subdirectory(packaging)
