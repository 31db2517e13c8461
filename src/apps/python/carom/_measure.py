"""Measurements. Sums are taken in double, and have the same bits on any thread count."""

from dataclasses import dataclass
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._types import Vec2
from ._world import World, native_of


def kinetic_energy(world: World) -> float:
    """The sum of m v² / 2 + I spin² / 2."""
    return _core.kinetic_energy(native_of(world))


def potential_energy(world: World) -> float:
    """The sum of -m gravity · position, which is 0 at the origin. Positions are unwrapped."""
    return _core.potential_energy(native_of(world))


def momentum(world: World) -> Vec2:
    """The sum of m v."""
    return _core.momentum(native_of(world))


def angular_momentum(world: World) -> float:
    """About the origin, spin included. Positions are unwrapped."""
    return _core.angular_momentum(native_of(world))


def temperature(world: World) -> float:
    """The kinetic energy of translation about the centre of mass, a disk: kT in two dimensions."""
    return _core.temperature(native_of(world))


def worst_overlap(world: World) -> float:
    """The deepest overlap of two disks that push each other, over the smaller radius."""
    return _core.worst_overlap(native_of(world))


@dataclass(frozen=True, kw_only=True, eq=False)
class Distribution:
    """A function's mean over bins of equal width, from 0 on."""

    bin_width: float
    values: NDArray[np.float64]

    @property
    def centres(self) -> NDArray[np.float64]:
        """The middle of each bin."""
        return (np.arange(len(self.values), dtype=np.float64) + 0.5) * self.bin_width


def speed_distribution(world: World, max_speed: float, bins: int = 100) -> Distribution:
    """The share of the disks in each bin of speed, over the bin's width."""
    return cast(
        Distribution, _core.speed_distribution(native_of(world), max_speed, "max_speed", bins)
    )


def radial_distribution(world: World, max_distance: float, bins: int = 100) -> Distribution:
    """g(r), up to a distance of at most `longest_pair_distance`."""
    return cast(
        Distribution,
        _core.radial_distribution(native_of(world), max_distance, "max_distance", bins),
    )


def longest_pair_distance(world: World) -> float:
    """Just under half a period, or the range that the centres cover: the least over both axes."""
    return _core.longest_pair_distance(native_of(world))


class Displacement:
    """Remembers where the disks are, to tell later how far they have got."""

    __slots__ = ("_native",)

    def __init__(self, world: World) -> None:
        self._native = _core.Displacement.create(native_of(world))

    def mean_squared(self, world: World) -> float:
        """Over the disks that the world held then and holds now, across periodic edges too."""
        return self._native.mean_squared(native_of(world))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return "<carom.Displacement>"
