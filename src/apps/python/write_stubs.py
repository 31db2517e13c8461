"""Writes the stubs into a built package. It loads only what needs no NumPy."""

import importlib
import sys
from pathlib import Path

from nanobind.stubgen import StubGen

IMPORTS = """# mypy: disable-error-code="overload-overlap, overload-cannot-match, type-arg"
# mypy: allow-untyped-defs
from collections.abc import Sequence
from math import inf
from typing import Any, Literal, SupportsFloat, SupportsIndex
from numpy.typing import ArrayLike
from ._records import *
from ._results import *
from ._shapes import *
from ._shapes import AnyShape
from ._types import *
_RECORDS: list[Any]
_VERSION: str
"""

package = Path(sys.argv[1])
sys.path.insert(0, str(package))
core, declarations = map(importlib.import_module, ["_core", "_declarations"])
generator = StubGen(core)
generator.put(core)
(package / "_core.pyi").write_text(IMPORTS + generator.get(), "utf-8")
(package / "_records.pyi").write_text(declarations.of_records(core._RECORDS), "utf-8")
