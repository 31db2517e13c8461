"""What measurements and files give."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ._core import World
from ._records import Particles
from ._types import Doubles

__all__ = ["Distribution", "Scene", "Table"]


@dataclass(frozen=True, eq=False)
class Distribution:
    """A function's mean over bins of equal width, from 0 on."""

    bin_width: float
    values: Doubles

    @property
    def centres(self) -> Doubles:
        """The middle of each bin."""
        return (np.arange(len(self.values), dtype=np.float64) + 0.5) * self.bin_width


@dataclass(frozen=True, eq=False)
class Scene:
    """A world, and how to run it.

    `files` are the file itself, and the tables that it names. `description` is the first paragraph
    of the comment that a scene file opens with.
    """

    world: World
    dt: float
    steps: int
    files: tuple[Path, ...]
    is_checkpoint: bool
    description: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """A table's rows in order, and the options' `material_names` with those that it added."""

    particles: Particles
    material_names: tuple[str, ...]
