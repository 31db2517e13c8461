# Shows that clang-cl gets flags that keep it from fusing, even in a project that asks for speed. It
# needs none of Microsoft's headers, and so runs on Linux.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)

add_compile_options(/fp:fast /arch:AVX2)
include(../../../cmake/Flags.cmake)
include(../../../cmake/Kernels.cmake)

add_library(careless STATIC probe.cpp)
target_compile_options(careless PRIVATE /O2)
add_library(careful STATIC probe.cpp)
carom_target_flags(careful)
carom_add_kernels(careful probe.cpp)
