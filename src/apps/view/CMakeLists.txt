find_package(OpenGL REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(SDL2 REQUIRED)
# Packages of Dear ImGui agree on no CMake file, and on no place for the back ends' headers.
find_library(CAROM_IMGUI imgui REQUIRED)
find_path(CAROM_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(CAROM_IMGUI_BACKENDS imgui_impl_opengl3.h PATH_SUFFIXES imgui imgui/backends backends REQUIRED)

add_executable(carom_view input.cpp main.cpp panel.cpp widgets.cpp window.cpp ../sandbox/renderer.cpp)
carom_target_flags(carom_view)
carom_parses_flags(main.cpp)
carom_takes_utf8(carom_view)
set_target_properties(carom_view PROPERTIES
  OUTPUT_NAME carom-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(carom_view SYSTEM PRIVATE ${CAROM_IMGUI_INCLUDE} ${CAROM_IMGUI_BACKENDS})
target_link_libraries(carom_view PRIVATE
  carom_common carom_sandbox ${CAROM_IMGUI} OpenGL::GL PNG::PNG SDL2::SDL2 ${CMAKE_DL_LIBS})
# Debian's Dear ImGui leaves stb's functions to this.
find_library(CAROM_STB stb)
if(CAROM_STB)
  target_link_libraries(carom_view PRIVATE ${CAROM_STB})
endif()
