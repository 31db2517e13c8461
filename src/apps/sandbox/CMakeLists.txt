add_library(carom_sandbox STATIC
  address.cpp
  colouring.cpp
  controls.cpp
  edits.cpp
  gestures.cpp
  placer.cpp
  plots.cpp
  sandbox.cpp
  simulation.cpp
  sketch.cpp
  sketch_obstacles.cpp
  words.cpp)
carom_target_flags(carom_sandbox)
carom_compile_by_folder(carom_sandbox)
target_link_libraries(carom_sandbox PUBLIC carom::io)
