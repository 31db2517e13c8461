#!/usr/bin/env bash
# usage: tools/cross.sh PLATFORM [TARGET]
# Builds for another platform, without oneTBB, into build-cross/. Needs Debian 12 on x86-64, and
# micromamba, mamba or conda.
#   windows   Builds just the target. With none, builds all and runs the tests under Wine.
#   macos     Compiles and links the libraries and the program, for macOS 11 on arm64.
#   aarch64   Builds state_hashes for Linux, with GCC.
#   clang-cl  Checks that clang-cl takes carom's flags, and fuses no multiply-add.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
platform=${1:?name a platform: windows, macos, aarch64 or clang-cl}
prefix=$root/build-cross/env
build=$root/build-cross/$platform
conda_install "$prefix" "$root/tools/cross.yml"
unset CC CXX CMAKE_PREFIX_PATH

# Takes options for CMake.
configure() {
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCAROM_USE_TBB=OFF -DCAROM_BUILD_HASHES=ON "$@"
}

# Zig is Clang with each platform's headers and libraries. Takes its target, and options for CMake.
configure_zig() {
  apt_install llvm-22
  local command
  mkdir -p "$build"
  for command in cc c++; do
    printf '#!/usr/bin/env bash\nZIG_GLOBAL_CACHE_DIR=%q exec %q %s -target %s -g0 "$@"\n' \
      "$root/build-cross/zig" "$prefix/bin/zig" $command "$1" >"$build/$command"
    chmod +x "$build/$command"
  done
  CC=$build/cc CXX=$build/c++ configure \
    -DCMAKE_AR=/usr/bin/llvm-ar-22 -DCMAKE_RANLIB=/usr/bin/llvm-ranlib-22 \
    -DCMAKE_NM=/usr/bin/llvm-nm-22 "${@:2}"
}

build() { cmake --build "$build" --parallel "$(nproc)" --target "$@"; }

case $platform in
  windows)
    apt_install wine wine64
    configure_zig x86_64-windows-gnu -DCMAKE_SYSTEM_NAME=Windows -DCAROM_BUILD_TESTS=ON \
      -DCMAKE_RC_COMPILER=llvm-windres-22 -DCMAKE_CROSSCOMPILING_EMULATOR="$root/tools/wine.sh"
    build "${2:-all}"
    [ $# -eq 1 ] || exit 0
    # The first start fills Wine's folder, and two must not do that at once.
    "$root/tools/wine.sh" "$build/carom.exe" info
    ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
    ;;
  macos)
    # Nothing here is run, so nothing is optimised. Each file is compiled alone, which finds a
    # missing include.
    configure_zig aarch64-macos.11.0 -DCMAKE_SYSTEM_NAME=Darwin -DCAROM_BUILD_PROGRAM=ON \
      -DCMAKE_CXX_FLAGS_RELEASE="-O2 -Xclang -disable-llvm-passes" -DCAROM_UNITY_BUILD=OFF \
      -DCMAKE_INSTALL_NAME_TOOL=/usr/bin/llvm-install-name-tool-22
    build all
    ;;
  aarch64)
    apt_install g++-aarch64-linux-gnu libc6-dev-arm64-cross libxsimd-dev
    # Debian's xsimd is the oldest that carom takes. It must not bring the rest of /usr/include.
    mkdir -p "$build/xsimd/include"
    ln -sfn /usr/include/xsimd "$build/xsimd/include/"
    configure -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
      -DCMAKE_CXX_FLAGS=-Wno-psabi -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DCMAKE_EXE_LINKER_FLAGS=-static \
      -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DCAROM_FETCH_XSIMD=ON \
      -DFETCHCONTENT_SOURCE_DIR_CAROM_XSIMD="$build/xsimd"
    build state_hashes
    ;;
  clang-cl)
    apt_install clang-tools-22 llvm-22 lld-22
    PATH=/usr/lib/llvm-22/bin:$PATH cmake -S "$root/tests/platforms/clang_cl" -B "$build" -G Ninja \
      --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=clang-cl \
      -DCMAKE_BUILD_TYPE=Debug -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    build all
    count() { llvm-objdump-22 --disassemble "$build/$1.lib" | grep -c "$2" || true; }
    # Once in the library itself, and once for each of the four levels.
    [ "$(count careless fmadd) $(count careful fmadd) $(count careful mulss)" = "1 0 5" ]
    ;;
  *)
    echo "The platform is $platform, but must be windows, macos, aarch64 or clang-cl" >&2
    exit 2
    ;;
esac
