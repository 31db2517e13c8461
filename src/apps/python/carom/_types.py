"""The names that the whole package shares."""

import difflib
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NoReturn, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALL_LAYERS: Final = 0xFFFF_FFFF


class Error(ValueError):
    """A bad argument, a bad file or a refused step. The object is as it was before the call."""


class AccuracyWarning(UserWarning):
    """Some steps bent the physics to stay within a bound on their work: see `limited_steps`."""


class Numbers(Protocol):
    """A tuple, a list, an array, a `pygame.Vector2` or a `pygame.Rect`."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[float]: ...
    def __getitem__(self, position: int, /) -> float: ...


class _Vector(Protocol):
    x: float


Vec2: TypeAlias = tuple[float, float]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = NDArray[np.int32]
Words: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
Id: TypeAlias = int | np.integer
Ids: TypeAlias = NDArray[np.int64]
AnyIds: TypeAlias = ArrayLike | Iterable[Id]
Rows: TypeAlias = ArrayLike | Numbers | Sequence[Numbers]
Point: TypeAlias = Sequence[float] | _Vector  # Not an array, which may stand for many.
Filter: TypeAlias = Callable[[int], object]
PairFilter: TypeAlias = Callable[[int, int], object]
File: TypeAlias = str | os.PathLike[str]


def refuse_keywords(given: dict[str, object], *known: str) -> NoReturn:
    key = next(key for key in given if key not in known)
    nearest = difflib.get_close_matches(key, known, 1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"the keywords are {', '.join(known)}"
    raise TypeError(f"unknown keyword {key!r}: {hint}")


def warn_of_limits() -> None:
    # One text for any number of steps, so that Python shows it once for each line.
    text = (
        "steps bent the physics to stay within a bound on their work, and count in "
        "statistics.limited_steps: shorten dt, or give wedged disks room"
    )
    warnings.warn(text, AccuracyWarning, stacklevel=2)


def state_of(bound: Any) -> dict[str, Any]:
    """For a pickle, which must keep what a subclass has added."""
    added = object.__getstate__(bound)
    in_dict, in_slots = added if isinstance(added, tuple) else (added, {})
    return {**bound._carom_state(), "attributes": {**(in_dict or {}), **in_slots}}
