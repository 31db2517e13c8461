"""What a world and a space have in common."""

from abc import ABC, abstractmethod
from typing import Any, overload

from numpy.typing import ArrayLike

from . import _arrays, _core
from ._pickling import attributes_of, set_attributes
from ._types import ALL_LAYERS, AnyIds, Flags, Id, Ids


class Holder(ABC):
    """Holds things that have ids. An id is one 64-bit number, and 0 names nothing."""

    __slots__ = ("__weakref__",)
    _native: _core.World | _core.Space

    def __len__(self) -> int:
        return self._native.size()

    def __bool__(self) -> bool:
        """True, even when it is empty."""
        return True

    def __contains__(self, id: object) -> bool:
        return id is not None and self._native.contains_one(id)

    @property
    def index_limit(self) -> int:
        """Above every index that has been handed out: the length for your own arrays."""
        return self._native.index_limit()

    @overload
    def contains(self, ids: Id) -> bool: ...  # type: ignore[overload-overlap]
    @overload
    def contains(self, ids: AnyIds) -> Flags: ...
    def contains(self, ids: AnyIds) -> bool | Flags:
        """Whether each id names something that is still here."""
        if _arrays.is_one(ids):
            return ids in self
        array = _arrays.id_array(ids)
        return self._native.contains(_arrays.packed(array.reshape(-1))).reshape(array.shape)

    @overload
    def id(self, indices: Id) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def id(self, indices: ArrayLike) -> Ids: ...
    def id(self, indices: ArrayLike) -> int | Ids:
        """The id that has each index now. It is an error if none has."""
        array = _arrays.words("indices", indices)
        ids = self._native.id(_arrays.packed(array.reshape(-1)))
        return int(ids[0]) if _arrays.is_one(indices) else ids.reshape(array.shape)

    def ids(self, layers: int = ALL_LAYERS) -> Ids:
        """All that have any of the layers, in order of index."""
        return self._native.ids(layers)

    @abstractmethod
    def _adopt(self, snapshot: bytes) -> None:
        """Takes the place of `__init__` for one that is unpickled."""

    def __getstate__(self) -> dict[str, Any]:
        # Not `simd`, which the next CPU may lack.
        return {
            "snapshot": self._native.snapshot(),
            "threads": self._native.options().threads,
            "attributes": attributes_of(self),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._adopt(state["snapshot"])
        self._native.set_options({"threads": state["threads"]})
        set_attributes(self, state["attributes"])
