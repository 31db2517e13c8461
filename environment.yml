# What ./dev installs into .env/ where it cannot use apt.
name: carom
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - git
  - tbb-devel
  - xsimd
  - tomlplusplus
  - xxhash
  - fast_float
  - utfcpp
  - cli11
  - fmt
  - nlohmann_json
  - catch2
  - benchmark
  - sdl2
  - imgui
  - libpng
  - zlib
  - libgl-devel
  - ase
  - gnuplot
