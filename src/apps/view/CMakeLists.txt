find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(SDL2 REQUIRED)
# Packages of Dear ImGui agree on no CMake file, and on no place for the back ends' headers.
find_library(CAROM_IMGUI imgui REQUIRED)
find_path(CAROM_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(CAROM_IMGUI_BACKENDS imgui_impl_opengl3.h PATH_SUFFIXES imgui imgui/backends backends REQUIRED)

add_executable(carom_view main.cpp panel.cpp window.cpp ../cli/outputs.cpp ../sandbox/renderer.cpp)
carom_target_flags(carom_view)
set_target_properties(carom_view PROPERTIES
  OUTPUT_NAME carom-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(carom_view SYSTEM PRIVATE ${CAROM_IMGUI_INCLUDE} ${CAROM_IMGUI_BACKENDS})
target_link_libraries(carom_view PRIVATE
  carom_sandbox ${CAROM_IMGUI} CLI11::CLI11 fmt::fmt OpenGL::GL PNG::PNG SDL2::SDL2 ${CMAKE_DL_LIBS})
# Debian's Dear ImGui leaves stb's functions to this.
find_library(CAROM_STB stb)
if(CAROM_STB)
  target_link_libraries(carom_view PRIVATE ${CAROM_STB})
endif()

# Not built here, but known to the linter.
add_library(carom_bridge OBJECT EXCLUDE_FROM_ALL ../web/bridge.cpp)
carom_target_flags(carom_bridge)
target_link_libraries(carom_bridge PRIVATE carom_sandbox)
