"""Copies oneTBB beside the installed module, under a name that only the module asks for.

The loader keeps one library of each name. Under its own, this copy would take the place of the one
that another package needs, or the reverse. Usage: carry_tbb.py LIBRARY MODULE
"""

import sys
from pathlib import Path

library, module = map(Path, sys.argv[1:])
usual = library.name
# As long as the usual one, so that nothing else in either file moves.
private = usual.replace("libtbb", "caromt", 1)
if private == usual or usual.encode() not in module.read_bytes():
    sys.exit(f"{module} does not load a oneTBB called {usual}")

for source, target in (library, module.with_name(private)), (module, module):
    target.write_bytes(source.read_bytes().replace(f"{usual}\0".encode(), f"{private}\0".encode()))
