"""What steps did, and averages over them."""

from dataclasses import dataclass

from . import _core
from ._types import Simd


@dataclass(frozen=True, kw_only=True)
class PhaseTimes:
    """Wall time in seconds, by phase of the step."""

    bin: float
    sort: float
    search: float
    resolve: float
    contacts: float
    events: float

    @property
    def total(self) -> float:
        """Of all phases."""
        return self.bin + self.sort + self.search + self.resolve + self.contacts + self.events


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """What some steps did. Counts and times are sums, and what describes a state is its worst.

    duration: the simulated time.
    pairs: those that the broad phase handed to the solver.
    collisions, wall_collisions: impacts between two disks, and on a wall or an obstacle.
    crushed_particles: disks that found no room outside an obstacle.
    virial: normal impulse times centre distance, summed over the pairs of disks.
    coarse_particles: disks over 2^14 radii from the origin, where motion is coarse.
    parts, rounds, substeps: the continuous solver's work.
    contacts: the lasting contacts that bear a force.
    sleeping: the disks asleep at the end of the last step.
    limited_steps: steps that bent the physics to stay within a bound on their work.
    threads, simd: what ran.
    """

    duration: float
    pairs: int
    collisions: int
    wall_collisions: int
    crushed_particles: int
    virial: float
    coarse_particles: int
    parts: int
    rounds: int
    substeps: int
    contacts: int
    sleeping: int
    limited_steps: int
    seconds: PhaseTimes
    threads: int
    simd: Simd


class Meter:
    """Averages over all the steps that it is given to: `world.step(dt, 1000, meter=meter)`."""

    __slots__ = ("_native",)

    def __init__(self) -> None:
        self._native = _core.Meter.create()

    @property
    def totals(self) -> Statistics:
        """The statistics of those steps, added up."""
        return self._native.totals()

    @property
    def pressure(self) -> float | None:
        """Force over length, by the virial theorem.

        There is none before the first step, under gravity, with obstacles, or unless a box holds
        the disks on both axes.
        """
        return self._native.pressure()

    @property
    def collision_rate(self) -> float:
        """How often a disk hits another, in a unit of time."""
        return self._native.collision_rate()

    def __copy__(self) -> "Meter":
        twin = Meter()
        twin._native = self._native.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "Meter":
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<carom.Meter over the time {self.totals.duration:g}>"
