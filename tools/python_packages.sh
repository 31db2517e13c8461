#!/usr/bin/env bash
# Installs the Python module in each way that a user can, and uses it from outside the checkout.
# Run ./dev python first.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
provide ccache
python=$root/build-python/env/bin/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH
cd "$work"

# Each way compiles the same files as ./dev python, in a folder build/ of another copy.
export CMAKE_CXX_COMPILER_LAUNCHER=$root/tools/cached.sh SKBUILD_BUILD_DIR=build

# A repository of the files as they are now, committed or not.
mkdir copy
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --files-from - --ignore-failed-read -c | tar -C copy -x
git=(git -C copy -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false)
"${git[@]}" init --quiet
"${git[@]}" add .
"${git[@]}" commit --quiet --message "A copy"

expected=$("$root/build/carom" run "$root/examples/galton.toml" --steps 30 --json |
  "$python" -c 'import json, sys; print(json.load(sys.stdin)["state_hash"])')
cat >user.py <<'TEXT'
import pathlib
import sys

import carom

home = pathlib.Path(carom.__file__).parent
assert home.parent.name == "site", home
assert (home / "py.typed").exists() and (home / "_core.pyi").exists()
scene = carom.read_scene(sys.argv[1])
scene.world.step(scene.dt, steps=30)
# It runs on the oneTBB that it brought, and so needs none on the machine.
maps = pathlib.Path("/proc/self/maps").read_text()
assert f"{home}/caromt.so" in maps and "/libtbb.so" not in maps, maps
assert (home / "oneTBB-LICENSE.txt").exists()
print(f"{scene.world.state_hash():016x}")
TEXT

check() {
  rm -rf site
  "$python" -m pip install --quiet --root-user-action=ignore --no-index --no-deps --no-build-isolation --target site "$2"
  [ "$(PYTHONPATH=site "$python" user.py "$root/examples/galton.toml")" = "$expected" ]
  echo "From $1, it gives the program's hash (at $SECONDS s)"
}
check "a folder" ./copy
"$python" -m build --no-isolation --sdist --wheel --outdir dist copy >build.log 2>&1 || { cat build.log; false; }
check "a wheel" dist/*.whl
check "a source package" dist/*.tar.gz
check "a git URL" "git+file://$work/copy"
