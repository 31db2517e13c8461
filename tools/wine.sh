#!/usr/bin/env bash
# Runs a program for Windows, with a drive C: of its own in build-cross/.
root=$(cd "$(dirname "$0")/.." && pwd)
export WINEPREFIX=$root/build-cross/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# No .NET or browser, which it would offer to download, no debugger, and no entries in your menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
exec wine "$@"
