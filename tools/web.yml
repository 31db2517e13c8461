# What the page is built with.
name: carom-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - xsimd>=13
  - tomlplusplus
  - xxhash
  - fast_float
  - utfcpp
  - fmt
