#!/usr/bin/env bash
# A launcher for compilers, with which copies of the checkout share their objects. Each must build in
# its own build/: relative to the copy, their paths then agree.
root=$(cd "$(dirname "$0")/.." && pwd)
CCACHE_DIR=$root/build-cache CCACHE_BASEDIR=$(dirname "$PWD") exec ccache "$@"
