"""A world's options."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias, TypedDict

from ._types import Broadphase, Numbers, Simd, Vec2

Boundary: TypeAlias = Literal["walls", "periodic", "open"]
Solver: TypeAlias = Literal["continuous", "discrete"]


@dataclass(frozen=True)
class MaterialPair:
    """How two materials meet, in either order. What is left out is the world's."""

    between: tuple[int, int]
    _: KW_ONLY
    restitution: float | None = None
    friction: float | None = None


class WorldKeywords(TypedDict, total=False):
    """The fields of `WorldOptions`, in the forms that a world takes."""

    size: Numbers
    boundary: Boundary | tuple[Boundary, Boundary]
    gravity: Numbers
    restitution: float
    wall_restitution: float | None
    friction: float
    drag: float
    solver: Solver
    material_pairs: Sequence[MaterialPair]
    wall_material: int | None
    material_names: Sequence[str]
    report_hits: int
    report_sensors: int
    broadphase: Broadphase
    threads: int
    simd: Simd
    max_pairs: int
    sleep: bool
    max_substeps: int | None


@dataclass(frozen=True, kw_only=True)
class WorldOptions:
    """A world's options, as `World` describes them. `World(**vars(options))` has the same."""

    size: Vec2
    boundary: tuple[Boundary, Boundary]
    gravity: Vec2
    restitution: float
    wall_restitution: float | None
    friction: float
    drag: float
    solver: Solver
    material_pairs: tuple[MaterialPair, ...]
    wall_material: int | None
    material_names: tuple[str, ...]
    report_hits: int
    report_sensors: int
    broadphase: Broadphase
    threads: int
    simd: Simd
    max_pairs: int
    sleep: bool
    max_substeps: int | None
