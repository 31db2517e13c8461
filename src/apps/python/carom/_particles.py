"""Disks as values: one, or many with an array for each field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._types import Flags, Floats, Rows, Vec2, Words


class ParticleKeywords(TypedDict, total=False):
    """The fields that `World.add` has defaults for."""

    velocity: Rows
    mass: ArrayLike
    spin: ArrayLike
    material: ArrayLike
    layer: ArrayLike
    collides_with: ArrayLike
    sensor: ArrayLike
    removed_on_hit: ArrayLike


class OneParticleKeywords(TypedDict, total=False):
    """The same for one disk, but for the velocity."""

    mass: float
    spin: float
    material: int
    layer: int
    collides_with: int
    sensor: bool
    removed_on_hit: bool


class ParticleChanges(ParticleKeywords, total=False):
    """All fields."""

    position: Rows
    radius: ArrayLike


@dataclass(frozen=True, kw_only=True)
class Particle:
    """A copy of one disk, whose fields `World.add` describes."""

    position: Vec2
    velocity: Vec2
    radius: float
    mass: float
    spin: float
    material: int
    layer: int
    collides_with: int
    sensor: bool
    removed_on_hit: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Particles:
    """Copies of many disks. Vectors have the shape (n, 2). `world.add(**vars(these))` adds them."""

    position: Floats
    velocity: Floats
    radius: Floats
    mass: Floats
    spin: Floats
    material: Words
    layer: Words
    collides_with: Words
    sensor: Flags
    removed_on_hit: Flags

    def __len__(self) -> int:
        return len(self.radius)


_CONVERSIONS: dict[str, Callable[[str, object], NDArray[Any]]] = {
    "position": _arrays.rows,
    "velocity": _arrays.rows,
    "radius": _arrays.floats,
    "mass": _arrays.floats,
    "spin": _arrays.floats,
    "material": _arrays.words,
    "layer": _arrays.words,
    "collides_with": _arrays.words,
    "sensor": _arrays.flags,
    "removed_on_hit": _arrays.flags,
}


class Columns:
    """The fields that a caller gave, for one disk or for many."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields
        self._arrays = {
            name: _CONVERSIONS[name](name, value)
            for name, value in fields.items()
            if name in _CONVERSIONS
        }

    def count(self) -> int | None:
        """The number of disks, or None if all the values are those of one."""
        lengths = {
            name: len(array)
            for name, array in self._arrays.items()
            if array.ndim > len(_row_shape(name))
        }
        return _arrays.common_length(lengths) if lengths else None

    def for_all(self, count: int) -> dict[str, object]:
        """An array of that length for each field. The extension refuses an unknown one."""
        return dict(self._fields) | {
            name: _arrays.repeated(name, array, (count, *_row_shape(name)))
            for name, array in self._arrays.items()
        }


def _row_shape(name: str) -> tuple[int, ...]:
    return (2,) if _CONVERSIONS[name] is _arrays.rows else ()
