"""Brings what callers pass to the arrays that the extension takes, and refuses the rest."""

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ._types import AnyIds, Error, Id, Ids, Words

_TYPES = {"Floats": np.float32, "Words": np.uint32, "Bytes": np.uint8, "Flags": np.bool_}


def numbers(name: str, value: object) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise Error(f"{name} has masked values, but each must be a number")
    try:
        array = np.asarray(value)
    except ValueError:
        shown = reprlib.repr(value)
        raise Error(f"{name} is {shown}, but its rows must be of one length") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} is {reprlib.repr(value)}, but must be real numbers")
    return array


def converted(name: str, value: object, kind: str) -> NDArray[Any]:
    """Contiguous, and of that kind. What overflows a float is left for the library to refuse."""
    array, dtype = numbers(name, value), np.dtype(_TYPES[kind])
    if dtype.kind == "u" and array.dtype == np.bool_:
        raise TypeError(f"{name} has True or False, but must be whole numbers")
    with np.errstate(all="ignore"):
        narrowed = array.astype(dtype, order="C", copy=False)
    if dtype.kind == "u" and (wrong := (narrowed != array) | (array < 0)).any():
        most = 2 ** (8 * dtype.itemsize) - 1
        raise Error(f"{name} has {array[wrong][0]}, but must be whole numbers from 0 to {most}")
    return narrowed


def column(name: str, value: object, kind: str, width: int) -> NDArray[Any]:
    """One row of that width, or an array of them."""
    array, row = converted(name, value, kind), () if width == 1 else (width,)
    if array.shape == (0,):
        return array.reshape(0, *row)
    if row not in (array.shape, array.shape[1:]):
        wanted = f"({width},) or (n, {width})" if row else "() or (n,)"
        raise Error(f"{name} has the shape {array.shape}, but must have {wanted}")
    return array


def constant(value: float, like: NDArray[Any], count: int) -> NDArray[Any]:
    return np.broadcast_to(like.dtype.type(value), count) if count else like


def id_array(ids: object) -> Ids:
    """Contiguous, and of any shape."""
    is_array = isinstance(ids, Sequence) or hasattr(ids, "__array__")
    array = numbers("ids", list(ids) if isinstance(ids, Iterable) and not is_array else ids)
    if array.size > 0 and array.dtype.kind not in "iu":
        raise TypeError(f"ids are of the type {array.dtype}, but must be whole numbers")
    return array.astype(np.int64, order="C", copy=False)


def id_list(ids: object) -> Ids:
    if (array := id_array(ids)).ndim > 1:
        raise Error(f"ids have the shape {array.shape}, but must have (n,)")
    return array


@overload
def index_of(ids: Id) -> int: ...  # type: ignore[overload-overlap]
@overload
def index_of(ids: AnyIds) -> Words: ...
def index_of(ids: AnyIds) -> int | Words:
    """The index of each id, for your own arrays: `health[index_of(ids)]`.

    Indices count up from 0 to below `index_limit`, and are reused after a removal. An id never is.
    """
    indices = id_array(ids).astype(np.uint32)
    return int(indices) if isinstance(ids, int | np.integer) else indices
