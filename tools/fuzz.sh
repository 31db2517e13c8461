#!/usr/bin/env bash
# usage: tools/fuzz.sh table|scene|checkpoint [libFuzzer flags]
# Fuzzes one reader for ten minutes, under AddressSanitizer and UndefinedBehaviorSanitizer. The
# corpus and any findings stay in build-fuzz/.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
reader=${1:?name a reader: table, scene or checkpoint}
cd "$root"
# shellcheck source=tools/packages.sh
source tools/packages.sh
apt_install clang-22 libclang-rt-22-dev
cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --parallel "$(nproc)" --target "fuzz_$reader"

mkdir -p "build-fuzz/$reader/corpus"
cd "build-fuzz/$reader"
case $reader in
  table) cp "$root"/examples/*.csv "$root"/tests/fuzz/seeds/*.csv corpus/ ;;
  scene)
    cp "$root"/examples/*.csv .
    for scene in "$root"/examples/*.toml; do
      sed -E 's/(count|columns|rows) = [0-9_]+/\1 = 9/g; /^#/d' "$scene" >"corpus/${scene##*/}"
    done
    ;;
  checkpoint) cp "$root"/tests/io/*.carom corpus/ ;;
esac
exec "../tests/fuzz/fuzz_$reader" corpus -max_total_time=600 -timeout=20 "${@:2}"
