# The library's own dependencies, at conda-forge's current versions.
name: carom-newest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - tbb-devel
  - xsimd>=13
