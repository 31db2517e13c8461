"""What the classes of _records.py do beside holding their fields."""

import heapq
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args, overload

import numpy as np
from numpy.typing import NDArray

from ._core import _RECORDS

_Row = TypeVar("_Row", covariant=True)


class Record:
    """An earlier release's pickle lacks the fields that were added since, and gets defaults."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state.keys() != self.__dataclass_fields__.keys():
            (usual,) = (make() for name, _, _, make, _ in _RECORDS if name == type(self).__name__)
            usual = usual[[0] * len(self)] if isinstance(self, Columns) else usual
            vars(self).update(vars(usual) | state)


class Columns(Record, Generic[_Row]):
    """Many records, with an array for each field. It is also a sequence of them."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __iter__(self) -> Iterator[_Row]:
        (row,) = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]
        for values in zip(*map(_items, vars(self).values()), strict=True):
            yield row(**dict(zip(vars(self), values, strict=True)))

    @overload
    def __getitem__(self, at: int | np.integer) -> _Row: ...
    @overload
    def __getitem__(self, at: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, at: Any) -> _Row | Self:
        if isinstance(at, int | np.integer):
            return next(iter(self[[int(at)]]))
        return type(self)(**{name: column[at] for name, column in vars(self).items()})


def _items(column: Any) -> Any:
    if isinstance(column, Columns):
        return column
    return column.tolist() if column.ndim == 1 else map(tuple, column.tolist())


class Sides:
    """For one side of an event, and for many."""

    is_particle = property(lambda self: self.particle != 0, doc="Whether it is a disk.")
    is_obstacle = property(lambda self: self.obstacle != 0, doc="Whether it is an obstacle.")
    is_wall = property(lambda self: (self.particle | self.obstacle) == 0, doc="If it is neither.")


class Timeline:
    def __iter__(self) -> Iterator[Any]:
        """All events that have a time, in order of that."""
        timed = [kind for kind in vars(self).values() if isinstance(kind, Columns)]
        return iter(heapq.merge(*timed, key=lambda event: event.time))


class Phases:
    @property
    def total(self) -> float:
        """Of all phases."""
        return float(sum(vars(self).values()))
