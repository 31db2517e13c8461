find_package(xsimd REQUIRED)

add_library(carom STATIC
  platform/buffer.cpp
  platform/dispatch.cpp
  platform/executor.cpp
  platform/names.cpp
  platform/trace.cpp
  geometry/checks.cpp
  geometry/convex.cpp
  geometry/hit_boxes.cpp
  geometry/mask.cpp
  geometry/mask_shapes.cpp
  geometry/outline.cpp
  geometry/pieces.cpp
  geometry/shapes.cpp
  geometry/way_out.cpp
  grid/counting_sort.cpp
  grid/grid.cpp
  grid/lattice.cpp
  grid/pair_finder.cpp
  grid/pair_search.cpp
  grid/pair_writer.cpp
  grid/sorted_circles.cpp
  grid/strips.cpp
  grid/survey.cpp
  grid/waves.cpp
  space/colliders.cpp
  space/cover.cpp
  space/crowd.cpp
  space/drawing.cpp
  space/lease.cpp
  space/pairs.cpp
  space/queries.cpp
  space/slide.cpp
  space/space.cpp
  space/surroundings.cpp
  space/svg.cpp
  space/tier.cpp
  dynamics/barriers.cpp
  dynamics/checks.cpp
  dynamics/columns.cpp
  dynamics/contacts/block.cpp
  dynamics/contacts/bodies.cpp
  dynamics/contacts/contact_solver.cpp
  dynamics/contacts/footings.cpp
  dynamics/contacts/listing.cpp
  dynamics/contacts/members.cpp
  dynamics/contacts/pace.cpp
  dynamics/contacts/patches.cpp
  dynamics/contacts/rebounds.cpp
  dynamics/contacts/recall.cpp
  dynamics/contacts/reporting.cpp
  dynamics/contacts/squeeze.cpp
  dynamics/continuous_solver.cpp
  dynamics/discrete_solver.cpp
  dynamics/disk_index.cpp
  dynamics/drag.cpp
  dynamics/events/hit_list.cpp
  dynamics/events/journal.cpp
  dynamics/events/overlaps.cpp
  dynamics/events/reports.cpp
  dynamics/events/sensors.cpp
  dynamics/events/tracks.cpp
  dynamics/flight.cpp
  dynamics/handover.cpp
  dynamics/ids.cpp
  dynamics/inspector.cpp
  dynamics/kinds.cpp
  dynamics/layering.cpp
  dynamics/local_rounds.cpp
  dynamics/obstacles/box_grid.cpp
  dynamics/obstacles/guard.cpp
  dynamics/obstacles/impacts.cpp
  dynamics/obstacles/obstacles.cpp
  dynamics/obstacles/solid.cpp
  dynamics/reaches.cpp
  dynamics/rounds.cpp
  dynamics/scatter.cpp
  dynamics/snapshot/soundness.cpp
  dynamics/snapshot/spaces.cpp
  dynamics/splitting.cpp
  dynamics/spread.cpp
  dynamics/statistics.cpp
  dynamics/step.cpp
  dynamics/strikes.cpp
  dynamics/surfaces.cpp
  dynamics/territories.cpp
  dynamics/volleys.cpp
  dynamics/wall_impacts.cpp
  dynamics/world.cpp
  dynamics/world_queries.cpp
  dynamics/world_snapshot.cpp
  dynamics/world_step.cpp
  measure/displacement.cpp
  measure/distributions.cpp
  measure/energy.cpp
  measure/neighbours.cpp
  measure/meter.cpp)
carom_add_kernels(carom
  geometry/mask_kernels.cpp
  grid/kernels.cpp
  dynamics/contacts/kernels.cpp
  dynamics/flight_kernels.cpp
  dynamics/gather_kernels.cpp
  dynamics/impact_kernels.cpp
  dynamics/obstacles/screen_kernels.cpp
  dynamics/overlap_kernels.cpp)
add_library(carom::carom ALIAS carom)
carom_target_flags(carom)
set_target_properties(carom PROPERTIES
  POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(carom PRIVATE CAROM_VERSION="${PROJECT_VERSION}" ${carom_kernel_family})
target_include_directories(carom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(EMSCRIPTEN)
  target_sources(carom PRIVATE platform/workers_serial.cpp)
  # The kernels keep their batches on the stack.
  target_link_options(carom INTERFACE -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
else()
  find_package(TBB 2021.5 REQUIRED)
  target_sources(carom PRIVATE platform/workers_tbb.cpp)
  target_compile_options(carom PRIVATE -fno-semantic-interposition)
  target_link_libraries(carom PRIVATE TBB::tbb)
endif()

if(CAROM_BUILD_IO)
  add_subdirectory(io)
endif()
if(CAROM_BUILD_PROGRAM)
  add_subdirectory(apps/cli)
endif()
if(CAROM_BUILD_TESTS OR CAROM_BUILD_VIEWER)
  add_subdirectory(apps/sandbox)
endif()
if(CAROM_BUILD_VIEWER AND EMSCRIPTEN)
  add_subdirectory(apps/web)
elseif(CAROM_BUILD_VIEWER)
  add_subdirectory(apps/view)
endif()
