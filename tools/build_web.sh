#!/usr/bin/env bash
# Builds the page into build-web/site/, with Emscripten from conda-forge. Further arguments are more
# targets.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
prefix=$root/build-web/env
conda_install "$prefix" "$root/tools/web.yml"
export PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix
unset CXX CMAKE_PREFIX_PATH

# The packaged Binaryen is too old for this Emscripten to link at more than -O1. Conversions to a
# size of 32 bits draw warnings that do no harm below the limit on disks.
[ -f "$root/build-web/build.ninja" ] || emcmake cmake -S "$root" -B "$root/build-web" -G Ninja --log-level=WARNING \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1 \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCAROM_BUILD_VIEWER=ON -DCAROM_BUILD_HASHES=ON \
  -DCAROM_WARNINGS_AS_ERRORS=OFF
cmake --build "$root/build-web" --parallel "$(getconf _NPROCESSORS_ONLN)" --target carom_web "$@"
