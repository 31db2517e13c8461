#!/usr/bin/env bash
# Cross-compiles state_hashes for aarch64 into the given folder. It uses the tests' plain threads, so
# it needs no oneTBB for that CPU. It compiles each file alone, which also finds missing includes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
rm -f "$1"/*.o
mkdir -p "$1/include"
cd "$1"
ln -sfn /usr/include/xsimd include/xsimd

compiler=(aarch64-linux-gnu-g++ -std=c++20 -O1 -ffp-contract=off -Wall -Wextra -Werror -Wno-psabi
  -I "$root/include" -I "$root/src" -I "$root/tests" -isystem include
  -DCAROM_KERNELS_ARM '-DCAROM_VERSION=""')

shopt -s globstar
for source in "$root"/src/{platform,geometry,grid,space,disks,response,motion,obstacles,events,impacts,contacts,step,world}/**/*.cpp; do
  name=$(basename "$(dirname "$source")")_$(basename "$source" .cpp)
  case $name in
    *workers_tbb | *workers_serial) ;;
    *kernels)
      for level in SCALAR NEON; do
        printf '%s\0' "$source" "-o${name}_$level.o" "-DCAROM_LEVEL_$level"
      done
      ;;
    *) printf '%s\0' "$source" "-o$name.o" -O1 ;;
  esac
done | xargs -0 -n 3 -P "$(nproc)" "${compiler[@]}" -c

"${compiler[@]}" -static -pthread -o state_hashes ./*.o \
  "$root/tests/platforms/state_hashes.cpp" "$root/tests/support/shuffled_workers.cpp"
