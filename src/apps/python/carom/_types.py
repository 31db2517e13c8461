"""The names that the whole package shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, Literal, Protocol, TypeAlias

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


Vec2: TypeAlias = tuple[float, float]
Floats: TypeAlias = NDArray[np.float32]
Words: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
Id: TypeAlias = int | np.integer
Ids: TypeAlias = NDArray[np.int64]
AnyIds: TypeAlias = ArrayLike | Iterable[Id]
Rows: TypeAlias = ArrayLike | Numbers | Sequence[Numbers]
Filter: TypeAlias = Callable[[int], object]

Simd: TypeAlias = Literal["best", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"]
Broadphase: TypeAlias = Literal["grid", "brute"]
Touching: TypeAlias = Literal["ignored", "counts"]
