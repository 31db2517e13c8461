"""Disks that move and collide."""

import math
import warnings
from typing import Any, SupportsFloat, SupportsIndex, Unpack, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._colliders import CastHit, CastHits
from ._events import Events, LastingContacts
from ._holder import Holder
from ._options import WorldKeywords, WorldOptions
from ._particles import (
    Columns,
    OneParticleKeywords,
    Particle,
    ParticleChanges,
    ParticleKeywords,
    Particles,
)
from ._shapes import Shape
from ._space import Space
from ._statistics import Meter, Statistics
from ._types import ALL_LAYERS, AccuracyWarning, AnyIds, Filter, Id, Ids, Numbers, Rows, Vec2
from ._views import ParticleViews


class World(Holder):
    """Disks that move and collide, with each other and with obstacles. Units are yours.

    size: a box from (0, 0). Without one, the plane is unbounded.
    boundary: "walls" (the default), "periodic" or "open"; or one for each axis.
    gravity: an acceleration.
    restitution: from 0 to 1, the default. `wall_restitution` follows it unless it is given.
    friction: Coulomb's coefficient; 0 by default.
    drag: velocity and spin fall as exp(-drag * time).
    solver: "continuous" (the default), or "discrete", which is faster and less accurate.
    material_pairs, wall_material, material_names: exceptions to restitution and friction.
    report_hits, report_sensors: the layers that get `events`; by default none, and all.
    broadphase: "grid", or "brute", which tests every pair.
    threads: the most to use; 0 for all.
    simd: "best", or one of `simd_levels()`.
    max_pairs: a step that finds more is refused; 0 for a limit that suits the count.
    sleep: whether piles at rest stop costing time; they do by default.
    max_substeps: bounds the work of a pile in a step, and may leave it soft; None by default.

    The same calls give the same bits, whatever `threads` and `simd` are. A call that changes many
    disks changes all of them, or none. To use a world while another thread steps it raises
    `RuntimeError`.
    """

    __slots__ = ("_native",)
    _native: _core.World

    def __init__(self, **options: Unpack[WorldKeywords]) -> None:
        self._native = _core.World.create(dict(options))

    @property
    def options(self) -> WorldOptions:
        """A copy of the options."""
        return self._native.options()

    def set_options(self, **changes: Unpack[WorldKeywords]) -> None:
        """Changes the options that are given, from the next step on."""
        self._native.set_options(dict(changes))

    @overload
    def add(
        self, *, position: NDArray[Any], radius: ArrayLike, **fields: Unpack[ParticleKeywords]
    ) -> Ids: ...
    @overload
    def add(
        self,
        *,
        position: Rows,
        radius: ArrayLike,
        velocity: NDArray[Any],
        **fields: Unpack[OneParticleKeywords],
    ) -> Ids: ...
    @overload
    def add(
        self,
        *,
        position: Numbers,
        radius: float,
        velocity: Numbers = ...,
        **fields: Unpack[OneParticleKeywords],
    ) -> int: ...
    @overload
    def add(
        self,
        *,
        position: Rows,
        radius: ArrayLike,
        **fields: Unpack[ParticleKeywords],
    ) -> Ids: ...
    def add(self, *, position: object, radius: object, **fields: object) -> int | Ids:
        """Adds disks, and returns their ids; or, if no value is an array of many, one id.

        Each value is one for all disks, or an array with a row for each.

        position, velocity: (x, y). A disk is at rest by default.
        radius: from 1e-12 to 1e12.
        mass: by default the disk's area.
        spin: radians a unit of time, from +x toward +y.
        material: a number below 256.
        layer, collides_with: sets of 32 bits; by default 1, and all. Two things meet only if each
            has a layer that the other collides with.
        sensor: it passes through disks and obstacles, and reports them.
        removed_on_hit: its first hit removes it.
        """
        fields.update(position=position, radius=radius)
        columns = Columns(fields)
        if (count := columns.count()) is None:
            return int(self._native.add(1, columns.for_all(1))[0])
        return self._native.add(count, columns.for_all(count))

    def remove(self, ids: AnyIds) -> None:
        """Removes one disk, or many. None may come twice."""
        self._native.remove(_arrays.id_list(ids))

    @overload
    def get(self, ids: Id) -> Particle: ...  # type: ignore[overload-overlap]
    @overload
    def get(self, ids: AnyIds) -> Particles: ...
    def get(self, ids: AnyIds) -> Particle | Particles:
        """A copy of one disk, or copies of many in the order asked for."""
        if _arrays.is_one(ids):
            return self._native.get_one(ids)
        return cast(Particles, self._native.get(_arrays.id_list(ids)))

    def set(self, ids: AnyIds, **fields: Unpack[ParticleChanges]) -> None:
        """Changes the fields that are given, as `add` takes them, of one disk or many."""
        ids = _arrays.id_list(ids)
        self._native.set(ids, Columns(fields).for_all(len(ids)))

    def apply_impulse(self, ids: AnyIds, impulse: Rows) -> None:
        """Adds impulse over mass to each disk's velocity. A disk may come several times."""
        ids = _arrays.id_list(ids)
        self._native.apply_impulse(ids, _arrays.vectors_for("impulse", impulse, len(ids)))

    @overload
    def unwrapped_position(self, ids: Id) -> Vec2: ...  # type: ignore[overload-overlap]
    @overload
    def unwrapped_position(self, ids: AnyIds) -> NDArray[np.float64]: ...
    def unwrapped_position(self, ids: AnyIds) -> Vec2 | NDArray[np.float64]:
        """The position, plus the box's size for each time that a periodic edge was crossed."""
        found = self._native.unwrapped_position(_arrays.id_list(ids))
        return tuple(found[0].tolist()) if _arrays.is_one(ids) else found

    @property
    def particles(self) -> ParticleViews:
        """All disks, as views in storage order, which changes at every step."""
        return ParticleViews(self._native)

    def set_radii(self, radii: ArrayLike) -> None:
        """Gives each row of `particles` a new radius. Masses stay."""
        column = _arrays.floats("radii", radii)
        self._native.set_radii(_arrays.repeated("radii", column, (len(self),)))

    def scale_velocities(self, factor: float) -> None:
        """Multiplies every velocity and spin."""
        self._native.scale_velocities(factor)

    @property
    def obstacles(self) -> Space:
        """Disks meet its colliders, and cannot push them. A mask can only be a sensor."""
        return Space._around(self._native.obstacles())

    def step(
        self, dt: SupportsFloat, steps: SupportsIndex = 1, *, meter: Meter | None = None
    ) -> None:
        """Takes that many steps of `dt`, and records each in the `meter`.

        Other threads run meanwhile. Ctrl-C ends it between two steps. Then, and if a step is
        refused, the steps before stay taken, and `events` has theirs. If the first is refused,
        nothing changes, not even `events`. If any bent the physics, it ends with an
        `AccuracyWarning`.
        """
        if not isinstance(meter, Meter | None):
            raise TypeError(f"meter is {meter!r}, but must be a carom.Meter")
        if self._native.step(dt, steps, None if meter is None else meter._native) > 0:
            # One text for any number of steps, so that Python shows it once for each line.
            warnings.warn(
                "steps bent the physics to stay within a bound on their work, and count in "
                "statistics.limited_steps: shorten dt, or give wedged disks room",
                AccuracyWarning,
                stacklevel=2,
            )

    @property
    def events(self) -> Events:
        """Those of all the steps of the last call of `step`."""
        return cast(Events, self._native.events())

    @property
    def statistics(self) -> Statistics:
        """Those of all the steps of the last call of `step`."""
        return self._native.statistics()

    def contacts(self, layers: int = ALL_LAYERS) -> LastingContacts:
        """Those that bore a force as the last step ended, of which a side has any of the layers."""
        return cast(LastingContacts, self._native.contacts(layers))

    def query(self, shape: Shape, layers: int = ALL_LAYERS, *, filter: Filter | None = None) -> Ids:
        """The disks that overlap a shape or a point, in order of index.

        `filter` is called with each id. It may search the world, but not change it.
        """
        return self._native.query(shape, layers, filter)

    def nearest(
        self,
        point: Numbers,
        layers: int = ALL_LAYERS,
        *,
        max_distance: float = math.inf,
        filter: Filter | None = None,
    ) -> int | None:
        """The disk whose rim is nearest, or that the point is deepest in."""
        return self._native.nearest(point, layers, max_distance, filter)

    def cast(
        self,
        shape: Shape,
        motion: Numbers,
        layers: int = ALL_LAYERS,
        *,
        filter: Filter | None = None,
    ) -> CastHit | None:
        """The first disk that a moving shape would hit. A point makes a ray."""
        return self._native.cast(shape, motion, layers, filter)

    def cast_all(
        self,
        shape: Shape,
        motion: Numbers,
        layers: int = ALL_LAYERS,
        *,
        filter: Filter | None = None,
    ) -> CastHits:
        """All that it would hit, in order."""
        return cast(CastHits, self._native.cast_all(shape, motion, layers, filter))

    def snapshot(self) -> bytes:
        """All that the world's future depends on, the same on every platform."""
        return self._native.snapshot()

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Becomes the world that took the snapshot. `threads` and `simd` stay.

        The same calls then give the same bits, ids and events. Events and statistics are empty.
        """
        self._native.restore(
            snapshot if isinstance(snapshot, bytes) else bytes(memoryview(snapshot))
        )

    @property
    def time(self) -> float:
        """The sum of all `dt` so far, each rounded to float32."""
        return self._native.time()

    @property
    def steps(self) -> int:
        """The number of steps so far."""
        return self._native.steps()

    def state_hash(self) -> int:
        """A digest of all disks, to compare runs. The program prints it in hexadecimal."""
        return self._native.state_hash()

    def __repr__(self) -> str:
        width, height = self.options.size
        place = f"in {width:g} by {height:g}" if width > 0 else "on a plane"
        return f"<carom.World of {len(self)} disks {place}, at the time {self.time:g}>"

    def _adopt(self, snapshot: bytes) -> None:
        self._native = _core.World.create({})
        self.restore(snapshot)


def native_of(world: World) -> _core.World:
    if not isinstance(world, World):
        raise TypeError(f"world is a {type(world).__name__}, but must be a carom.World")
    return world._native
