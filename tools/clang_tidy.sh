#!/usr/bin/env bash
# Runs clang-tidy once on every source: on the units that build/ compiles, and on the files that no
# target there has. Of a kernel's instruction sets, it takes the scalar one and one with lanes. Run
# tools/cross.sh windows first, for the headers of Windows.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p build/lint
# The C API is compiled for both libraries.
jq 'map(select(.command | test("CAROM_LEVEL_(SSE2|AVX512)|(nanobind-static|docs_[-A-Za-z0-9]+|carom_c|example_c_shared)\\.dir") | not))' \
  build/compile_commands.json >build/lint/native.json
# Zig adds these flags by itself.
zig=$PWD/build-cross/env/lib/zig
build-cross/windows/c++ -E -dM -x c++ /dev/null | grep -E ' (_LIBCPP_|__MSVCRT_VERSION__|_WIN32_WINNT)' >build/lint/zig.h
# MinGW's own pastes a lower-case l, which the linter would blame on us.
echo '#define __MSABI_LONG(x) x##L' >>build/lint/zig.h
jq --arg flags "--target=x86_64-windows-gnu -nostdlibinc -include $PWD/build/lint/zig.h \
    -isystem $zig/libcxx/include -isystem $zig/libcxxabi/include -isystem $zig/libc/include/any-windows-any" \
  --slurpfile native build/lint/native.json \
  '$native[0] + map(select(.file | test("windows[a-z_]*\\.cpp$")) | .command += " " + $flags)' \
  build-cross/windows/compile_commands.json >build/lint/compile_commands.json

jq -r '.[].file' build/lint/compile_commands.json | sort -u >build/lint/units
{
  cat build/lint/units
  grep '/Unity/' build/lint/units | xargs -d '\n' sed -n 's/^#include "\(.*\)"/\1/p'
} | sort -u >build/lint/covered
git ls-files '*.cpp' | sed "s|^|$PWD/|" | sort | comm -23 - build/lint/covered >>build/lint/units

# A unit lies in build/, where clang-tidy would not find the tests' own settings.
cp tests/.clang-tidy build/tests/
# It also includes .cpp files. By default, the analyser would walk a header's functions again from each
# of their callers, which takes most of the time.
xargs -d '\n' -n 1 -P "$(nproc)" <build/lint/units \
  clang-tidy-22 -p build/lint --quiet --checks=-bugprone-suspicious-include --extra-arg=-Wno-unknown-warning-option \
  --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow}
