"""What this machine can run."""

from typing import cast

from . import _core
from ._types import Simd


def simd_levels() -> tuple[Simd, ...]:
    """The instruction sets that this CPU runs, from "scalar" to the widest."""
    return cast(tuple[Simd, ...], _core.simd_levels())


def default_threads() -> int:
    """The number of threads that `threads=0` stands for."""
    return _core.default_threads()
