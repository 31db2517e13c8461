# The tests on real Windows and macOS, with their own compilers, and one hash from all of them.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            runner: ubuntu-24.04
            options: -G Ninja
          - name: msvc
            runner: windows-2022
            options: -G "Visual Studio 17 2022" -DCMAKE_NM="C:/Program Files/LLVM/bin/llvm-nm.exe"
          - name: clang-cl
            runner: windows-2022
            options: -G "Visual Studio 17 2022" -T ClangCL -DCAROM_USE_TBB=OFF
          - name: macos
            runner: macos-15
            options: -G Ninja -DCMAKE_OSX_DEPLOYMENT_TARGET=11.0
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: tools/runners.yml
          init-shell: bash
      - name: Build
        run: |
          cmake -S . -B build ${{ matrix.options }} -DCMAKE_BUILD_TYPE=Release -DCAROM_BUILD_TESTS=ON \
            -DCMAKE_PREFIX_PATH="$CONDA_PREFIX;$CONDA_PREFIX/Library"
          cmake --build build --config Release --parallel 3
      - name: Test
        run: ctest --test-dir build -C Release --parallel 3 --output-on-failure --label-exclude packaging
      - name: Hash
        run: |
          set -o pipefail
          program=build/state_hashes
          [ "$RUNNER_OS" != Windows ] || program=build/Release/state_hashes.exe
          "$program" | tr -d '\r' | tee "${{ matrix.name }}.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}.txt

  same-bits:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Compare
        run: |
          grep . linux.txt msvc.txt clang-cl.txt macos.txt
          [ "$(cut -d ' ' -f 2- ./*.txt | sort -u | wc -l)" -eq 1 ]
