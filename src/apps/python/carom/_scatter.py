"""Random disks."""

from typing import TypedDict, Unpack

from ._types import Ids, Numbers
from ._world import World, native_of


class ScatterKeywords(TypedDict, total=False):
    """The options that `scatter` has defaults for."""

    speed: float | Numbers
    density: float | Numbers
    mass: float | Numbers | None
    region: Numbers | None
    seed: int
    material: int
    layer: int
    collides_with: int
    sensor: bool
    removed_on_hit: bool


def scatter(
    world: World, count: int, *, radius: float | Numbers, **options: Unpack[ScatterKeywords]
) -> Ids:
    """Adds random disks clear of all that they would collide with, and returns their ids.

    radius, speed, density, mass: each a number, or an even spread (min, max). By default the speed
        is 0, and the mass is a density of 1 times the area.
    region: a rectangle that holds the whole of each disk; by default the world's box. Disks that
        collide can fill 65% of it.
    seed: 1 by default. One seed gives the same disks on every platform, and in a scene file.
    material, layer, collides_with, sensor, removed_on_hit: these go to each disk.
    """
    return native_of(world).scatter(dict(options, count=count, radius=radius))
