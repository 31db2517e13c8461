"""What a space takes and gives."""

from dataclasses import dataclass
from typing import TypedDict

from ._shapes import Shape
from ._types import Filter, Floats, Ids, Numbers, Simd, Touching, Vec2


class SpaceKeywords(TypedDict, total=False):
    """The fields of `SpaceOptions`."""

    touching: Touching
    cell_size: float
    threads: int
    simd: Simd
    max_pairs: int


@dataclass(frozen=True, kw_only=True)
class SpaceOptions:
    """A space's options, as `Space` describes them."""

    touching: Touching
    cell_size: float
    threads: int
    simd: Simd
    max_pairs: int


class ColliderKeywords(TypedDict, total=False):
    """The fields of a `Collider` beside its shape."""

    layer: int
    collides_with: int
    sensor: bool
    one_way: Numbers
    velocity: Numbers
    material: int | None


@dataclass(frozen=True, kw_only=True)
class Collider:
    """A copy of one collider, whose fields `Space.add` describes."""

    shape: Shape
    layer: int
    collides_with: int
    sensor: bool
    one_way: Vec2
    velocity: Vec2
    material: int | None


@dataclass(frozen=True, kw_only=True)
class CastHit:
    """The `SweepHit` of a cast, and the id of the disk or collider that it hit."""

    id: int
    fraction: float
    normal: Vec2
    point: Vec2


@dataclass(frozen=True, kw_only=True, eq=False)
class CastHits:
    """Many `CastHit`s in order of fraction, with an array for each field."""

    id: Ids
    fraction: Floats
    normal: Floats
    point: Floats

    def __len__(self) -> int:
        return len(self.id)


class SlideKeywords(TypedDict, total=False):
    """The options that `Space.move_and_slide` describes."""

    layers: int
    up: Numbers
    max_slope: float
    snap_distance: float
    step_height: float
    drop_through: bool
    filter: Filter | None


@dataclass(frozen=True, kw_only=True)
class SlideContact:
    """A surface that a mover has met. The `normal` points toward the mover."""

    id: int
    normal: Vec2
    point: Vec2


@dataclass(frozen=True, kw_only=True)
class SlideResult:
    """Where a mover ends, and what it touches there.

    `hits` are what it ran into, in order. `pushed` first got it out of what it started in.
    """

    position: Vec2
    ground: SlideContact | None
    wall: SlideContact | None
    ceiling: SlideContact | None
    hits: tuple[SlideContact, ...]
    pushed: Vec2
