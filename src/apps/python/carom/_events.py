"""What happened in some steps, with an array for each field."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._types import Flags, Floats, Ids, Words


@dataclass(frozen=True, kw_only=True, eq=False)
class Parties:
    """One side of each event: a disk, an obstacle, or with both ids 0 a wall of the box.

    It may have been removed since. `layer` is as it was then.
    """

    particle: Ids
    obstacle: Ids
    layer: Words

    def __len__(self) -> int:
        return len(self.layer)

    @property
    def is_particle(self) -> Flags:
        """Where the side is a disk."""
        return self.particle.astype(np.bool_)

    @property
    def is_obstacle(self) -> Flags:
        """Where it is an obstacle."""
        return self.obstacle.astype(np.bool_)

    @property
    def is_wall(self) -> Flags:
        """Where it is a wall."""
        return ~(self.is_particle | self.is_obstacle)


@dataclass(frozen=True, kw_only=True, eq=False)
class HitEvents:
    """Impacts and starts of lasting contacts, in order of `time`, on the clock of `World.time`.

    `first` is always a disk; of two, it is the one whose layer is reported. The `normal` pushes it
    away, and the `impulse` is along that.
    """

    time: NDArray[np.float64]
    first: Parties
    second: Parties
    point: Floats
    normal: Floats
    impulse: Floats

    def __len__(self) -> int:
        return len(self.time)


@dataclass(frozen=True, kw_only=True, eq=False)
class PartingEvents:
    """Lasting contacts that have ended, in order of `time`. The sides are as when each began."""

    time: NDArray[np.float64]
    first: Parties
    second: Parties

    def __len__(self) -> int:
        return len(self.time)


@dataclass(frozen=True, kw_only=True, eq=False)
class LastingContacts:
    """Things that press on each other. `first` are disks, which the `normal` pushes away.

    The forces are those on `first`: along the normal (x, y), and along (-y, x).
    """

    first: Ids
    second: Parties
    point: Floats
    normal: Floats
    normal_force: Floats
    tangent_force: Floats

    def __len__(self) -> int:
        return len(self.first)


@dataclass(frozen=True, kw_only=True, eq=False)
class SensorEvents:
    """Something has `entered` a sensor, or else has left it. They are in order of `time`."""

    time: NDArray[np.float64]
    sensor: Parties
    other: Parties
    entered: Flags
    point: Floats

    def __len__(self) -> int:
        return len(self.time)


@dataclass(frozen=True, kw_only=True, eq=False)
class Events:
    """What happened in the steps of one call. The arrays are copies, and last.

    `removed` are the disks that were `removed_on_hit`. `crushed` are those that found no room
    outside an obstacle, once for each step in which they did not.
    """

    hits: HitEvents
    sensed: SensorEvents
    removed: Ids
    crushed: Ids
    parted: PartingEvents
