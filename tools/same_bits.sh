#!/usr/bin/env bash
# Runs state_hashes as built by two compilers, on Debian's and conda-forge's packages, and for three
# CPUs, Windows and WebAssembly. Fails unless all give one hash. Needs Debian 12 on x86-64, build/
# from ./dev test, and micromamba, mamba or conda. The test consumer_fetched compares a Debug build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
# shellcheck source=tools/packages.sh
source tools/packages.sh
apt_install clang-22 qemu-user
conda_install "$root/build-conda/env" tools/newest.yml

# That oneTBB needs the standard library that comes with it.
cmake -S . -B build-conda -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_PREFIX_PATH="$root/build-conda/env" -DCMAKE_EXE_LINKER_FLAGS="-L$root/build-conda/env/lib" \
  -DCAROM_BUILD_HASHES=ON -DCAROM_EMULATE_AVX512=ON
cmake --build build-conda --parallel "$(nproc)" --target state_hashes
tools/cross.sh aarch64
tools/cross.sh windows state_hashes
tools/build_web.sh state_hashes

hashes() { "${@:2}" | tr -d '\r' | sed "s/^/$1:/"; }
{
  hashes release build/state_hashes
  hashes clang-conda build-conda/state_hashes
  hashes no-avx qemu-x86_64 -cpu Nehalem build/state_hashes
  hashes aarch64 qemu-aarch64 build-cross/aarch64/state_hashes
  hashes wine tools/wine.sh build-cross/windows/state_hashes.exe
  hashes web build-web/env/bin/node build-web/state_hashes.js
} | tee build/hashes.txt
for line in release:sse2 clang-conda:avx512 no-avx:sse2 aarch64:neon wine:sse2 web:wasm; do
  grep -q "^$line " build/hashes.txt
done
[ "$(cut -d ' ' -f 2- build/hashes.txt | sort -u | wc -l)" -eq 1 ]
