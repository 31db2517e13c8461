"""Shapes. Any two numbers are a point, and any four a rectangle, so a `pygame.Rect` is one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from ._core import Mask
from ._types import Numbers

__all__ = [
    "Arc",
    "Capsule",
    "Circle",
    "Oscillation",
    "PlacedMask",
    "Polygon",
    "Rect",
    "Segment",
    "Shape",
]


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


@dataclass(frozen=True)
class Oscillation:
    """Adds amplitude * sin(phase) to a collider's position. A world's steps advance the phase."""

    amplitude: Numbers = (0.0, 0.0)
    frequency: float = 0.0
    phase: float = 0.0

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "amplitude")


@dataclass(frozen=True)
class Capsule:
    """All that lies within `radius` of a straight line."""

    start: Numbers
    end: Numbers
    radius: float

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "start")
        _keep_as_tuple(self, "end")


@dataclass(frozen=True)
class Polygon:
    """Filled and convex, with 3 to 256 corners (x, y) that go round either way."""

    points: Sequence[Numbers]

    def __post_init__(self) -> None:
        try:
            points = tuple(tuple(map(float, point)) for point in self.points)
        except (TypeError, ValueError):
            raise TypeError(f"points is {self.points!r}, but must be rows (x, y)") from None
        object.__setattr__(self, "points", points)


@dataclass(frozen=True)
class Arc:
    """A curved line, from one angle up to the other, in radians. By default it is a whole ring."""

    centre: Numbers
    radius: float
    from_: float = 0.0
    to: float = math.tau

    def __post_init__(self) -> None:
        _keep_as_tuple(self, "centre")


Shape: TypeAlias = Numbers | Circle | Segment | PlacedMask | Capsule | Polygon | Arc
AnyShape = TypeVar("AnyShape", Rect, Circle, Segment, PlacedMask, Capsule, Polygon, Arc, Shape)
