"""Times the Python module against the program, SciPy and pymunk, all on one thread.

Rivals take turns, and the best turn of each counts. Times are ns a disk, and for a step a step.
"""

import json
import math
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
import pymunk
import scipy
from numpy.typing import NDArray
from scipy.spatial import cKDTree

import carom

ROOT = Path(__file__).parents[1]
DT = 1 / 120
WARMUP, STEPS = 20, 60

Turn = Callable[[], float]


def compare(title: str, rivals: dict[str, Turn], turns: int) -> None:
    rounds = [[turn() for turn in rivals.values()] for _ in range(turns)]
    best = np.min(rounds, axis=0)
    print(title)
    for name, own in zip(rivals, best, strict=True):
        print(f"  {name:56} {own:8.1f} ns {own / best[0]:7.2f} times")


def nanoseconds(call: Callable[[], object], calls: int, disks: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        call()
    return (time.perf_counter() - start) / calls / disks * 1e9


def time_steps(step: Callable[[], object], disks: int) -> float:
    nanoseconds(step, WARMUP, disks)
    return nanoseconds(step, STEPS, disks)


def program_turn(scene: Path) -> float:
    flags = f"--threads 1 --warmup {WARMUP} --steps {STEPS} --json".split()
    summary = subprocess.check_output([ROOT / "build" / "carom", "run", scene, *flags])
    return float(json.loads(summary)["ns_per_particle_step"])


def module_turn(scene: Path, keeps_views: bool) -> float:
    loaded = carom.read_scene(scene)
    world = loaded.world
    world.set_options(threads=1)

    def step() -> object:
        views = (world.particles.x, world.particles.y) if keeps_views else None
        world.step(loaded.dt)
        return views

    return time_steps(step, len(world))


def gas(count: int) -> carom.World:
    """That of examples/gas.toml, at another count."""
    scale = math.sqrt(count / 100_000)
    world = carom.World(size=(3900 * scale, 2600 * scale), threads=1)
    carom.scatter(world, count, radius=(2, 5), speed=(100, 200), density=(1, 20))
    return world


def carom_turn(count: int, solver: Literal["continuous", "discrete"]) -> float:
    world = gas(count)
    world.set_options(solver=solver)
    return time_steps(partial(world.step, DT), count)


def pymunk_turn(count: int, iterations: int) -> float:
    world = gas(count)
    world.step(DT)  # This leaves the disks in rows, which suits any engine's cache.
    space = pymunk.Space()
    space.iterations = iterations
    space.use_spatial_hash(20, 10 * count)
    (width, height), thickness = world.options.size, 20
    low, right, top = -thickness, width + thickness, height + thickness
    corners = [(low, low), (right, low), (right, top), (low, top)]
    shapes: list[pymunk.Shape] = [
        pymunk.Segment(space.static_body, corners[at - 1], corners[at], thickness)
        for at in range(4)
    ]
    for one in world.id(world.particles.index):
        disk = world.get(one)
        body = pymunk.Body(disk.mass, math.inf)
        body.position, body.velocity = disk.position, disk.velocity
        space.add(body)
        shapes.append(pymunk.Circle(body, disk.radius))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*shapes)
    return time_steps(partial(space.step, DT), count)


def tree_pairs(
    points: NDArray[np.float64], radius: NDArray[np.float64], leaf: int
) -> NDArray[np.intp]:
    tree = cKDTree(points, leafsize=leaf, balanced_tree=False, compact_nodes=False)
    close = tree.query_pairs(2 * radius.max(), output_type="ndarray")
    a, b = close.T
    x, y = points.T
    touch = (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 <= (radius[a] + radius[b]) ** 2
    return np.asarray(close[touch])


def compare_pairs(count: int) -> None:
    world = gas(count)
    disks = world.get(world.id(np.random.default_rng(1).permutation(count)))
    points, radius = disks.position.astype(np.float64), disks.radius.astype(np.float64) * 1.3
    searches: dict[str, Callable[[], NDArray[np.int64]]] = {
        "carom.find_pairs": partial(carom.find_pairs, points[:, 0], points[:, 1], radius, threads=1)
    }
    for leaf in 8, 16, 32:
        searches[f"SciPy {scipy.__version__} cKDTree, leaves of {leaf}"] = partial(
            tree_pairs, points, radius, leaf
        )
    found = [len(search()) for search in searches.values()]
    turns: dict[str, Turn] = {
        name: partial(nanoseconds, search, 5, count) for name, search in searches.items()
    }
    compare(f"Pairs among {count:,}, from float64 in random order; each finds {found}", turns, 15)


def main() -> None:
    scene = ROOT / "examples" / "gas.toml"
    steps: dict[str, Turn] = {
        "carom run": partial(program_turn, scene),
        "world.step": partial(module_turn, scene, keeps_views=False),
        "world.step, with views of x and y kept": partial(module_turn, scene, keeps_views=True),
    }
    compare("A step of 100,000", steps, 15)
    compare_pairs(10_000)
    engines: dict[str, Turn] = {
        "carom": partial(carom_turn, 10_000, "continuous"),
        "carom, discrete": partial(carom_turn, 10_000, "discrete"),
    }
    for iterations in 1, 10:
        engines[f"pymunk {pymunk.version}, iterations: {iterations}"] = partial(
            pymunk_turn, 10_000, iterations
        )
    compare("A step of 10,000", engines, 7)


if __name__ == "__main__":
    main()
