add_library(carom_sandbox STATIC
  brush.cpp
  controls.cpp
  overlays.cpp
  plots.cpp
  sandbox.cpp
  simulation.cpp)
carom_target_flags(carom_sandbox)
carom_compile_by_folder(carom_sandbox)
target_link_libraries(carom_sandbox PUBLIC carom::io)
