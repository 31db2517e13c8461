# What GitHub's runners build the tests with, beside their own compilers.
name: carom-runners
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake
  - ninja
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
