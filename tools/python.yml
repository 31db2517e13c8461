# What ./dev python builds, tests and checks the module with.
name: carom-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - python-build
  - scikit-build-core
  - nanobind
  - numpy
  - pytest
  - ruff
  - mypy
  - pygame
  - matplotlib-base
  - scipy
  - scipy-stubs
  - pymunk
