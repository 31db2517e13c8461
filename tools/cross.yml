# What tools/cross.sh builds for other platforms with. The libraries are used as headers alone.
# actionlint checks the workflow for the real ones.
name: carom-cross
channels:
  - conda-forge
  - nodefaults
dependencies:
  - zig=0.15
  - xsimd>=13
  - tomlplusplus
  - xxhash
  - fast_float
  - utfcpp
  - fmt
  - cli11
  - nlohmann_json
  - catch2=2
  - actionlint
