#!/usr/bin/env bash
# Runs clang-tidy on the units that build/ compiles, and on the sources that no target there has.
# Of a kernel's instruction sets, it takes the scalar one and one with lanes.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p build/lint
jq 'map(select(.command | test("CAROM_LEVEL_(SSE2|AVX512)|nanobind-static.dir|/docs_[A-Za-z]+.dir") | not))' \
  build/compile_commands.json >build/lint/compile_commands.json
jq -r '.[].file' build/lint/compile_commands.json | sort -u >build/lint/units
{
  cat build/lint/units
  grep '/Unity/' build/lint/units | xargs -d '\n' sed -n 's/^#include "\(.*\)"/\1/p'
} | sort -u >build/lint/covered
git ls-files '*.cpp' | sed "s|^|$PWD/|" | sort | comm -23 - build/lint/covered >>build/lint/units

# A unit lies in build/, where clang-tidy would not find the tests' own settings.
cp tests/.clang-tidy build/tests/
# It also includes .cpp files.
xargs -d '\n' -n 1 -P "$(nproc)" <build/lint/units \
  clang-tidy-22 -p build/lint --quiet --checks=-bugprone-suspicious-include --extra-arg=-Wno-unknown-warning-option
