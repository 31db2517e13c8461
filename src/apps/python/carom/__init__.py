"""Collides very many 2D disks, fast and with the same bits everywhere.

>>> import carom
>>> world = carom.World(size=(1200, 800), restitution=0.95)
>>> ids = carom.scatter(world, 10_000, radius=(2, 5), speed=150)
>>> world.step(1 / 120, steps=60)
>>> world.get(ids).position.shape
(10000, 2)
"""

# ruff: noqa: F403
import copyreg
from typing import TYPE_CHECKING

from . import _core, _records, _results, _shapes
from ._arrays import index_of as index_of
from ._core import *
from ._records import *
from ._results import *
from ._shapes import *
from ._types import ALL_LAYERS as ALL_LAYERS
from ._types import AccuracyWarning as AccuracyWarning
from ._types import Error as Error
from ._types import Ids as Ids
from ._types import Vec2 as Vec2

__version__: str = _core._VERSION

# A type checker follows the imports above.
if not TYPE_CHECKING:
    __all__ = ["ALL_LAYERS", "AccuracyWarning", "Error", "Ids", "Vec2", "index_of"]
    __all__ += [name for name in vars(_core) if not name.startswith("_")]
    __all__ += _records.__all__ + _results.__all__ + _shapes.__all__
    # Pickles and tracebacks then name the package, and not a private module that may move.
    for _name in __all__:
        if isinstance(_public := globals()[_name], type):
            _public.__module__ = __name__
    # Functions and methods go to other processes by name, as those of Python do.
    copyreg.pickle(type(_core.overlaps), lambda function: function.__qualname__)
    copyreg.pickle(type(_core.World.step), lambda method: method.__qualname__)
    copyreg.pickle(type(_core.Space().add), lambda own: (getattr, (own.__self__, own.__name__)))
