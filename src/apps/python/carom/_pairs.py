"""Detection alone, for circles that the caller moves."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._types import Broadphase, Numbers, Simd

# Fresh buffers would take about as long as the search. Those of a larger search are not kept.
_MOST_CIRCLES_KEPT = 1_000_000
_idle_finders: list[_core.PairFinder] = []


def find_pairs(
    x: ArrayLike,
    y: ArrayLike,
    radius: ArrayLike,
    *,
    period: Numbers = (0, 0),
    broadphase: Broadphase = "grid",
    threads: int = 0,
    simd: Simd = "best",
    max_pairs: int = 0,
) -> NDArray[np.int64]:
    """Each pair of circles that touch or overlap, as rows (a, b) of indices with a < b.

    The values are rounded to float32, and one may stand for all. The rows are not sorted, but the
    same input gives the same order. `period` is the length after which each axis repeats, or 0.
    """
    given = {"x": x, "y": y, "radius": radius}
    columns = {name: _arrays.floats(name, value) for name, value in given.items()}
    count = _arrays.common_length({name: len(one) for name, one in columns.items() if one.ndim > 0})
    x, y, radius = (_arrays.repeated(name, one, (count,)) for name, one in columns.items())
    options = dict(
        period=period, broadphase=broadphase, threads=threads, simd=simd, max_pairs=max_pairs
    )
    try:
        finder = _idle_finders.pop()
    except IndexError:
        finder = _core.PairFinder()
    pairs = finder.find(x, y, radius, options)
    if count <= _MOST_CIRCLES_KEPT:
        _idle_finders.append(finder)
    return pairs
