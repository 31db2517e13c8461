"""Scenes, tables, checkpoints and trajectories.

A file that cannot be read raises `Error`, whose message starts with its name. One that cannot be
written raises `OSError`.
"""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias, Unpack

from . import _core
from ._options import WorldKeywords
from ._particles import Particles
from ._types import Error
from ._world import World, native_of

File: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Scene:
    """A world, and how to run it. `files` are the file itself, and the tables that it names."""

    world: World
    dt: float
    steps: int
    files: tuple[Path, ...]
    is_checkpoint: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    """A table's rows in order, and the options' `material_names` with those that it added."""

    particles: Particles
    material_names: tuple[str, ...]


def _after_warnings(fields: dict[str, Any]) -> dict[str, Any]:
    for text in fields.pop("warnings"):
        warnings.warn(text.decode(errors="backslashreplace"), stacklevel=3)
    return fields


def _scene(fields: dict[str, Any]) -> Scene:
    world = World.__new__(World)
    world._native = fields.pop("world")
    return Scene(world=world, **fields)


def read_scene(file: File) -> Scene:
    """Reads a scene file, or a checkpoint. What looks like a slip gets a `UserWarning`."""
    return _scene(_after_warnings(_core.read_scene(Path(file))))


def read_checkpoint(file: File) -> Scene:
    """Reads a checkpoint. Its `steps` are those that were left, or 600 if none were."""
    return _scene(_after_warnings(_core.read_checkpoint(Path(file))))


def write_checkpoint(file: File, world: World, dt: float, steps_left: int = 0) -> None:
    """Writes a state to run on from. An older file is replaced whole or not at all."""
    _core.write_checkpoint(Path(file), native_of(world), dt, steps_left)


def read_table(file: File, **options: Unpack[WorldKeywords]) -> Table:
    """Reads a table of particles, and checks that a world with these options would take each."""
    return Table(**_after_warnings(_core.read_table(Path(file), dict(options))))


def write_table(file: File, world: World) -> None:
    """Writes every disk, in order of index. An older file is replaced whole or not at all."""
    _core.write_table(Path(file), native_of(world))


class Trajectory:
    """A file of frames in extended XYZ, for OVITO and ASE. It empties an older file."""

    __slots__ = ("_file", "_native")

    def __init__(self, file: File) -> None:
        self._file = Path(file)
        self._native: _core.Trajectory | None = _core.Trajectory(self._file)

    def add_frame(self, world: World) -> None:
        """Every disk, in order of index. It is in the file when this returns."""
        if self._native is None:
            raise Error(f"{self._file}: this trajectory is closed")
        self._native.add_frame(native_of(world))

    def close(self) -> None:
        """Closes the file, as the end of a `with` block does."""
        self._native = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<carom.Trajectory {str(self._file)!r}>"
