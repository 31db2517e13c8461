"""Brings what callers pass to the arrays that the extension takes, and refuses the rest."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeGuard, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._types import AnyIds, Error, Flags, Floats, Id, Ids, Words

_Whole = TypeVar("_Whole", bound=np.unsignedinteger)


def numbers(name: str, value: object) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise Error(f"{name} has masked values, but each must be a number")
    try:
        array = np.asarray(value)
    except ValueError:
        raise Error(
            f"{name} is {reprlib.repr(value)}, but its rows must be of one length"
        ) from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} is {reprlib.repr(value)}, but must be real numbers")
    return array


def floats(name: str, value: object) -> Floats:
    array = numbers(name, value)
    if array.dtype == np.float32:
        return array
    # What overflows is infinite, and the library refuses that by name.
    with np.errstate(over="ignore", under="ignore"):
        return array.astype(np.float32)


def whole(name: str, value: object, dtype: type[_Whole]) -> NDArray[_Whole]:
    array = numbers(name, value)
    if array.dtype == np.bool_:
        raise TypeError(f"{name} has True or False, but must be whole numbers")
    if array.dtype == dtype or array.size == 0:
        return array.astype(dtype, copy=False)
    with np.errstate(invalid="ignore"):
        narrowed = array.astype(dtype)
    wrong = (narrowed != array) | (array < 0)
    if wrong.any():
        most = np.iinfo(dtype).max
        raise Error(f"{name} has {array[wrong][0]}, but must be whole numbers from 0 to {most}")
    return narrowed


def words(name: str, value: object) -> Words:
    return whole(name, value, np.uint32)


def flags(name: str, value: object) -> Flags:
    return np.asarray(numbers(name, value) != 0)


def rows(name: str, value: object, width: int = 2) -> Floats:
    """Of the shape (width,) or (n, width)."""
    array = floats(name, value)
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.ndim > 2 or array.shape[-1:] != (width,):
        raise Error(f"{name} has the shape {array.shape}, but must have ({width},) or (n, {width})")
    return array


def is_one(ids: object) -> TypeGuard[Id]:
    return isinstance(ids, int | np.integer)


def id_array(ids: object) -> Ids:
    """Of any shape."""
    is_array = isinstance(ids, Sequence) or hasattr(ids, "__array__")
    array = numbers("ids", list(ids) if isinstance(ids, Iterable) and not is_array else ids)
    if array.size > 0 and array.dtype.kind not in "iu":
        raise TypeError(f"ids are of the type {array.dtype}, but must be whole numbers")
    return array.astype(np.int64, copy=False)


def id_list(ids: object) -> Ids:
    array = id_array(ids)
    if array.ndim > 1:
        raise Error(f"ids have the shape {array.shape}, but must have (n,)")
    return packed(array.reshape(-1))


def packed(array: NDArray[Any]) -> NDArray[Any]:
    is_ready = array.flags.c_contiguous and array.flags.aligned
    return array if is_ready else array.copy(order="C")


def repeated(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Contiguous, and of that shape, for which one row may stand."""
    if array.shape == shape:
        return packed(array)
    if array.shape not in (shape[1:], (1, *shape[1:])):
        raise Error(f"{name} has the shape {array.shape}, but must have {shape}, or be one for all")
    return np.broadcast_to(array, shape).copy()


def vectors_for(name: str, value: object, count: int) -> Floats:
    return repeated(name, rows(name, value), (count, 2))


def common_length(lengths: Mapping[str, int]) -> int:
    """That of columns, among which one of length 1 stands for any."""
    longer = {name: length for name, length in lengths.items() if length != 1}
    if len(set(longer.values())) > 1:
        listed = ", ".join(f"{name} has {length}" for name, length in longer.items())
        raise Error(f"the lengths must be equal, but {listed}")
    return next(iter(longer.values()), 1)


@overload
def index_of(ids: Id) -> int: ...  # type: ignore[overload-overlap]
@overload
def index_of(ids: AnyIds) -> Words: ...
def index_of(ids: AnyIds) -> int | Words:
    """The index of each id, for your own arrays: `health[index_of(ids)]`.

    Indices count up from 0 to below `index_limit`, and are reused after a removal. An id never is.
    """
    indices = id_array(ids).astype(np.uint32)
    return int(indices) if is_one(ids) else indices
