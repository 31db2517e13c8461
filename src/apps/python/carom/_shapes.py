"""Shapes, and the tests between two of them.

Any two numbers are a point, and any four a rectangle, so a `pygame.Rect` is one.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar, cast, overload

from . import _core
from ._mask import Mask
from ._types import Numbers, Touching, Vec2


def _keep_as_tuple(shape: object, field: str) -> None:
    """An array or a `pygame.Vector2` could change later, and has no hash."""
    value = getattr(shape, field)
    if not isinstance(value, tuple | str):
        try:
            object.__setattr__(shape, field, tuple(map(float, value)))
        except (TypeError, ValueError):
            raise TypeError(f"{field} is {value!r}, but must be (x, y)") from None


class Rect(NamedTuple):
    """An axis-aligned rectangle, from its lowest corner."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Circle:
    """A filled circle."""

    centre: Numbers
    radius: float

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "centre")


@dataclass(frozen=True)
class Segment:
    """A straight line between two points."""

    start: Numbers
    end: Numbers

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "start")
        _keep_as_tuple(self, "end")


@dataclass(frozen=True)
class PlacedMask:
    """A mask's set pixels as squares, from the low corner of the pixel (0, 0). Rows go along +y."""

    mask: Mask
    corner: Numbers = (0.0, 0.0)
    pixel_size: float = 1.0

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "corner")


Shape: TypeAlias = Numbers | Circle | Segment | PlacedMask
_Kind = TypeVar("_Kind", Rect, Circle, Segment, PlacedMask)


@dataclass(frozen=True, kw_only=True)
class Contact:
    """Moved by `normal` times `depth`, the first shape just touches the second, at `point`."""

    normal: Vec2
    depth: float
    point: Vec2


@dataclass(frozen=True, kw_only=True)
class SweepHit:
    """Where a moving shape runs into another: at a `fraction` of its motion, from 0 to 1.

    The `normal` points toward the moving shape.
    """

    fraction: float
    normal: Vec2
    point: Vec2


def overlaps(first: Shape, second: Shape, touching: Touching = "ignored") -> bool:
    """Whether the two overlap. `touching` is about rectangles and pixels that share an edge."""
    return _core.overlaps(first, second, touching)


def contact(first: Shape, second: Shape, touching: Touching = "ignored") -> Contact | None:
    """The shortest way for the first out of the second, if they overlap."""
    return _core.contact(first, second, touching)


def sweep(moving: Shape, motion: Numbers, other: Shape) -> SweepHit | None:
    """Where a moving shape first runs into another. A point makes a ray."""
    return _core.sweep(moving, motion, other)


def position_of(shape: Shape) -> Vec2:
    """A circle's centre, a segment's start, or the low corner of a rectangle or a mask."""
    return _core.position_of(shape)


def bounding_rect(shape: Shape) -> Rect:
    """The rectangle around a shape, or around a mask's set pixels."""
    return _core.bounding_rect(shape)


def bounding_circle(shape: Shape) -> Circle:
    """The circle around a shape, or around a mask's set pixels."""
    return _core.bounding_circle(shape)


@overload
def moved(shape: _Kind, offset: Numbers) -> _Kind: ...
@overload
def moved(shape: Shape, offset: Numbers) -> Shape: ...
def moved(shape: Shape, offset: Numbers) -> Shape:
    """A copy of the shape, that far off."""
    return cast(Shape, _core.moved(shape, offset))


@overload
def scaled(shape: _Kind, factor: float) -> _Kind: ...
@overload
def scaled(shape: Shape, factor: float) -> Shape: ...
def scaled(shape: Shape, factor: float) -> Shape:
    """A copy of the shape, scaled about its centre."""
    return cast(Shape, _core.scaled(shape, factor))
