"""A world's columns, without a copy."""

from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._types import Floats, Words


class ParticleViews:
    """Every disk of a world, as columns in storage order. `index` says which disk a row holds.

    Each attribute is a view of the world as it is now. It stays one until the next `step`, `add`,
    `scatter`, `remove`, `set_options` or `restore`. From then on it is a read-only copy of the
    column as it was just before that call.

    `vx`, `vy` and `spin` can be written. A value that is not finite makes the next step raise.

    A world has no `spin` until it has friction or a disk that spins, and likewise no `material`,
    `layer` or wraps. Until then, those are read-only arrays of the default, and not views.
    """

    __slots__ = ("_world",)

    def __init__(self, world: _core.World) -> None:
        self._world = world

    def __len__(self) -> int:
        return self._world.size()

    def __repr__(self) -> str:
        return f"<carom.ParticleViews of {len(self)} disks>"

    def _column(self, name: str, default: int = 0) -> NDArray[Any]:
        view = cast(NDArray[Any], self._world.column(name))
        # A world has some columns only once it needs them.
        return (
            view if len(view) == len(self) else np.broadcast_to(view.dtype.type(default), len(self))
        )

    @property
    def x(self) -> Floats:
        """Of the centre."""
        return self._column("x")

    @property
    def y(self) -> Floats:
        """Of the centre."""
        return self._column("y")

    @property
    def vx(self) -> Floats:
        """The velocity along x."""
        return self._column("vx")

    @vx.setter
    def vx(self, values: ArrayLike) -> None:
        self.vx[:] = _arrays.floats("vx", values)

    @property
    def vy(self) -> Floats:
        """The velocity along y."""
        return self._column("vy")

    @vy.setter
    def vy(self, values: ArrayLike) -> None:
        self.vy[:] = _arrays.floats("vy", values)

    @property
    def spin(self) -> Floats:
        """Where this is read-only, `World.set` gives disks a spin."""
        return self._column("spin")

    @spin.setter
    def spin(self, values: ArrayLike) -> None:
        self.spin[:] = _arrays.floats("spin", values)

    @property
    def radius(self) -> Floats:
        """`World.set_radii` takes new ones in this order."""
        return self._column("radius")

    @property
    def mass(self) -> Floats:
        """Each disk's mass."""
        return self._column("mass")

    @property
    def index(self) -> Words:
        """Each disk's index, for your own arrays. `World.id` gives its id."""
        return self._column("index")

    @property
    def wraps_x(self) -> NDArray[np.int32]:
        """Crossings of the high periodic edge, less those of the low."""
        return self._column("wraps_x")

    @property
    def wraps_y(self) -> NDArray[np.int32]:
        """The same along y."""
        return self._column("wraps_y")

    @property
    def material(self) -> Words:
        """Each disk's material."""
        return self._column("material")

    @property
    def layer(self) -> Words:
        """Each disk's layers."""
        return self._column("layer", default=1)
