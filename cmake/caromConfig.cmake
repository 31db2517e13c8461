include(CMakeFindDependencyMacro)
find_dependency(TBB 2021.5)
include(${CMAKE_CURRENT_LIST_DIR}/caromTargets.cmake)
