"""Collides very many 2D disks, fast and with the same bits everywhere.

>>> import carom
>>> world = carom.World(size=(1200, 800), restitution=0.95)
>>> ids = carom.scatter(world, 10_000, radius=(2, 5), speed=150)
>>> world.step(1 / 120, steps=60)
>>> world.get(ids).position.shape
(10000, 2)
"""

from . import _core
from ._arrays import index_of
from ._colliders import CastHit, CastHits, Collider, SlideContact, SlideResult, SpaceOptions
from ._events import Events, HitEvents, LastingContacts, Parties, PartingEvents, SensorEvents
from ._execution import default_threads, simd_levels
from ._files import (
    Scene,
    Table,
    Trajectory,
    read_checkpoint,
    read_scene,
    read_table,
    write_checkpoint,
    write_table,
)
from ._mask import Mask
from ._measure import (
    Displacement,
    Distribution,
    angular_momentum,
    kinetic_energy,
    longest_pair_distance,
    momentum,
    potential_energy,
    radial_distribution,
    speed_distribution,
    temperature,
    worst_overlap,
)
from ._options import MaterialPair, WorldOptions
from ._pairs import find_pairs
from ._particles import Particle, Particles
from ._scatter import scatter
from ._shapes import (
    Circle,
    Contact,
    PlacedMask,
    Rect,
    Segment,
    Shape,
    SweepHit,
    bounding_circle,
    bounding_rect,
    contact,
    moved,
    overlaps,
    position_of,
    scaled,
    sweep,
)
from ._space import Space
from ._statistics import Meter, PhaseTimes, Statistics
from ._types import ALL_LAYERS, AccuracyWarning, Error, Ids, Vec2
from ._views import ParticleViews
from ._world import World

__version__: str = _core.version()
__all__ = [
    "ALL_LAYERS",
    "AccuracyWarning",
    "CastHit",
    "CastHits",
    "Circle",
    "Collider",
    "Contact",
    "Displacement",
    "Distribution",
    "Error",
    "Events",
    "HitEvents",
    "Ids",
    "LastingContacts",
    "Mask",
    "MaterialPair",
    "Meter",
    "Particle",
    "ParticleViews",
    "Particles",
    "Parties",
    "PartingEvents",
    "PhaseTimes",
    "PlacedMask",
    "Rect",
    "Scene",
    "Segment",
    "SensorEvents",
    "Shape",
    "SlideContact",
    "SlideResult",
    "Space",
    "SpaceOptions",
    "Statistics",
    "SweepHit",
    "Table",
    "Trajectory",
    "Vec2",
    "World",
    "WorldOptions",
    "angular_momentum",
    "bounding_circle",
    "bounding_rect",
    "contact",
    "default_threads",
    "find_pairs",
    "index_of",
    "kinetic_energy",
    "longest_pair_distance",
    "momentum",
    "moved",
    "overlaps",
    "position_of",
    "potential_energy",
    "radial_distribution",
    "read_checkpoint",
    "read_scene",
    "read_table",
    "scaled",
    "scatter",
    "simd_levels",
    "speed_distribution",
    "sweep",
    "temperature",
    "worst_overlap",
    "write_checkpoint",
    "write_table",
]

# Pickles and tracebacks then name the package, and not a private module that may move.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
