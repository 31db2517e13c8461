#!/usr/bin/env bash
# Installs carom as built with Emscripten, and runs another project that uses it. Run
# tools/build_web.sh first.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export PATH=$root/build-web/env/bin:$PATH CONDA_PREFIX=$root/build-web/env
unset CXX CMAKE_PREFIX_PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$root/build-web" --prefix prefix >/dev/null
# With that check, a call that overruns the default stack aborts.
emcmake cmake -S "$root/tests/packaging/consumer" -B build -G Ninja --log-level=WARNING \
  -DCMAKE_FIND_ROOT_PATH="$work/prefix" -DCMAKE_EXE_LINKER_FLAGS=-sSTACK_OVERFLOW_CHECK=2
cmake --build build
node build/game.js
node build/own_stack.js
