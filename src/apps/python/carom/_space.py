"""Colliders that the caller moves."""

from collections.abc import Callable
from typing import Self, Unpack, cast, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _core
from ._colliders import (
    CastHit,
    CastHits,
    Collider,
    ColliderKeywords,
    SlideKeywords,
    SlideResult,
    SpaceKeywords,
    SpaceOptions,
)
from ._holder import Holder
from ._shapes import Shape
from ._types import ALL_LAYERS, AnyIds, Filter, Floats, Id, Ids, Numbers, Rows, Vec2


class Space(Holder):
    """Colliders that you move: detection with no response.

    `touching` ("ignored" or "counts") is about rectangles that share an edge. `cell_size` changes
    only the speed; 0 chooses it. `threads`, `simd` and `max_pairs` are as for a `World`.

    A search takes `layers`, and finds the colliders that have any of them. Its `filter` is called
    with the ids that the shapes have found, and may search the space but not change it. A call
    that changes many colliders changes all of them, or none.
    """

    __slots__ = ("_native",)
    _native: _core.Space

    def __init__(self, **options: Unpack[SpaceKeywords]) -> None:
        self._native = _core.Space.create(dict(options))

    @classmethod
    def _around(cls, native: _core.Space) -> Self:
        space = cls.__new__(cls)
        space._native = native
        return space

    @property
    def options(self) -> SpaceOptions:
        """A copy of the options."""
        return self._native.options()

    def set_options(self, **changes: Unpack[SpaceKeywords]) -> None:
        """Changes the options that are given."""
        self._native.set_options(dict(changes))

    def add(self, shape: Shape, **fields: Unpack[ColliderKeywords]) -> int:
        """Adds a collider, and returns its id.

        layer: a set of 32 bits; 1 by default.
        one_way: if not (0, 0), it stops only the movers and disks that come from this side.
        sensor: it stops nothing. In a world, it reports what enters and leaves it.
        collides_with, velocity, material: these count only for a world's obstacles.
        """
        return self._native.add(dict(fields, shape=shape))

    def add_circles(
        self, centre: Rows, radius: ArrayLike, **fields: Unpack[ColliderKeywords]
    ) -> Ids:
        """Adds a circle for each row of `centre`. All have the same `fields`."""
        centres = _arrays.rows("centre", centre).reshape(-1, 2)
        radii = _arrays.floats("radius", radius)
        count = _arrays.common_length({"centre": len(centres), "radius": radii.size})
        columns = (
            _arrays.vectors_for("centre", centres, count),
            _arrays.repeated("radius", radii, (count,)),
        )
        return self._native.add_circles(np.column_stack(columns), dict(fields))

    def add_rects(self, rects: Rows, **fields: Unpack[ColliderKeywords]) -> Ids:
        """Adds a rectangle for each row (x, y, width, height). All have the same `fields`."""
        return self._native.add_rects(_arrays.packed(_arrays.rows("rects", rects, 4)), dict(fields))

    def add_segments(self, start: Rows, end: Rows, **fields: Unpack[ColliderKeywords]) -> Ids:
        """Adds a segment for each row of `start` and `end`. All have the same `fields`."""
        ends = {"start": _arrays.rows("start", start), "end": _arrays.rows("end", end)}
        count = _arrays.common_length({name: points.size // 2 for name, points in ends.items()})
        columns = [_arrays.vectors_for(name, points, count) for name, points in ends.items()]
        return self._native.add_segments(np.hstack(columns), dict(fields))

    def remove(self, ids: AnyIds) -> None:
        """Removes one collider, or many. None may come twice."""
        self._native.remove(_arrays.id_list(ids))

    def get(self, id: Id) -> Collider:
        """A copy of a collider."""
        return self._native.get(id)

    def set(
        self, id: Id, *, shape: Shape | None = None, **fields: Unpack[ColliderKeywords]
    ) -> None:
        """Changes the fields that are given."""
        self._native.set(id, dict(fields) if shape is None else dict(fields, shape=shape))

    @overload
    def position(self, ids: Id) -> Vec2: ...  # type: ignore[overload-overlap]
    @overload
    def position(self, ids: AnyIds) -> Floats: ...
    def position(self, ids: AnyIds) -> Vec2 | Floats:
        """Where each collider is, as for `position_of`."""
        found = self._native.position(_arrays.id_list(ids))
        return tuple(found[0].tolist()) if _arrays.is_one(ids) else found

    def move_to(self, ids: AnyIds, position: Rows) -> None:
        """Puts one collider, or many, in a new place. To a world's disks, that is a jump."""
        if _arrays.is_one(ids):
            self._native.move_one_to(ids, position)
        else:
            ids = _arrays.id_list(ids)
            self._native.move_to(ids, _arrays.vectors_for("position", position, len(ids)))

    def move_by(self, ids: AnyIds, offset: Rows) -> None:
        """Moves one collider, or many. A world's next step pushes the disks on that way."""
        if _arrays.is_one(ids):
            self._native.move_one_by(ids, offset)
        else:
            ids = _arrays.id_list(ids)
            self._native.move_by(ids, _arrays.vectors_for("offset", offset, len(ids)))

    def query(
        self, shape: Shape | Id, layers: int = ALL_LAYERS, *, filter: Filter | None = None
    ) -> Ids:
        """The colliders that overlap a shape, or another collider, in order of index."""
        query = self._native.query_from if _arrays.is_one(shape) else self._native.query
        return query(shape, layers, filter)

    def pairs(
        self, first: int, second: int, *, filter: Callable[[int, int], object] | None = None
    ) -> Ids:
        """Each pair that overlaps, with one collider from each set of layers.

        The rows (first, second) are in order of their indices, and each pair comes once.
        """
        return self._native.pairs(first, second, filter)

    def consume(
        self, first: int, second: int, *, filter: Callable[[int, int], object] | None = None
    ) -> Ids:
        """Removes each collider of `first` at its first pair, and returns those pairs."""
        return self._native.consume(first, second, filter)

    def cast(
        self,
        shape: Shape | Id,
        motion: Numbers,
        layers: int = ALL_LAYERS,
        *,
        filter: Filter | None = None,
    ) -> CastHit | None:
        """The first collider that a moving shape or collider would hit. A point makes a ray."""
        find = self._native.cast_from if _arrays.is_one(shape) else self._native.cast
        return find(shape, motion, layers, filter)

    def cast_all(
        self,
        shape: Shape | Id,
        motion: Numbers,
        layers: int = ALL_LAYERS,
        *,
        filter: Filter | None = None,
    ) -> CastHits:
        """All that it would hit, in order."""
        find = self._native.cast_all_from if _arrays.is_one(shape) else self._native.cast_all
        return cast(CastHits, find(shape, motion, layers, filter))

    def move_and_slide(
        self, id: Id, motion: Numbers, **options: Unpack[SlideKeywords]
    ) -> SlideResult:
        """Moves a rectangle or a circle until it meets something solid, and then along that.

        layers, filter: what is solid; all by default.
        up: without it, every surface is a wall.
        max_slope: the steepest ground or ceiling, as rise over run; 1 by default.
        snap_distance: how far it follows the ground down.
        step_height: how high a stair it climbs.
        drop_through: it passes one-way colliders.
        """
        return self._native.move_and_slide(id, motion, dict(options))

    def slide(self, shape: Shape, motion: Numbers, **options: Unpack[SlideKeywords]) -> SlideResult:
        """Where `move_and_slide` would take a shape. It moves nothing."""
        return self._native.slide(shape, motion, dict(options))

    def to_svg(
        self,
        *,
        layers: int = ALL_LAYERS,
        region: Numbers | None = None,
        cells: bool = False,
        contacts_of: int = 0,
        contacts_with: int = ALL_LAYERS,
        y_up: bool = False,
    ) -> str:
        """A picture of the colliders, and on request of their cells and contacts."""
        options = dict(
            layers=layers,
            region=region,
            cells=cells,
            contacts_of=contacts_of,
            contacts_with=contacts_with,
        )
        return self._native.to_svg(options, y_up)

    def __repr__(self) -> str:
        return f"<carom.Space of {len(self)} colliders>"

    def _adopt(self, snapshot: bytes) -> None:
        self._native = _core.Space.restored(snapshot)
