find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(carom_python NB_SUPPRESS_WARNINGS NB_DOMAIN carom
  arguments.cpp
  bound_world.cpp
  files.cpp
  links.cpp
  measure.cpp
  module.cpp
  shapes.cpp
  signature.cpp
  space.cpp
  views.cpp
  world.cpp)
carom_target_flags(carom_python)
carom_compile_by_folder(carom_python)
target_link_libraries(carom_python PRIVATE carom::io)

# The folder python/ of the build gets the whole package, ready to import.
set(package ${PROJECT_BINARY_DIR}/python/carom)
set_target_properties(carom_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> INSTALL_RPATH_USE_LINK_PATH ON)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/carom carom/*.py carom/py.typed)
foreach(module IN LISTS modules)
  configure_file(carom/${module} ${package}/${module} COPYONLY)
endforeach()
set(stubs ${package}/_core.pyi ${package}/_records.pyi)
add_custom_command(OUTPUT ${stubs} DEPENDS carom_python write_stubs.py carom/_declarations.py
  COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py ${package})
add_custom_target(carom_python_stub ALL DEPENDS ${stubs})

# scikit-build-core adds the modules that are written in Python.
if(SKBUILD)
  install(TARGETS carom_python LIBRARY DESTINATION carom)
  install(FILES ${stubs} DESTINATION carom)
  if(CAROM_USE_TBB)
    include(CarryTbb.cmake)
  endif()
endif()
