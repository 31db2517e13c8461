import copy
import json
import pickle
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

import carom


class Level(carom.World):
    __slots__ = ("__dict__", "score")


@pytest.mark.parametrize("scene", ["gas", "galton", "billiards", "pile"])
def test_a_scene_gives_the_hash_that_the_program_gives(root, scene):
    file = root / "examples" / f"{scene}.toml"
    command = [root / "build" / "carom", "run", file, "--steps", "20", "--json"]
    summary = json.loads(subprocess.check_output(command))
    loaded = carom.read_scene(file)
    loaded.world.step(loaded.dt, steps=20)
    assert f"{loaded.world.state_hash():016x}" == summary["state_hash"]
    assert loaded.world.statistics.collisions == summary["collisions"]
    assert loaded.files[0] == file


def test_scatter_gives_the_disks_that_a_scene_gives(tmp_path):
    file = tmp_path / "a.toml"
    file.write_text(
        "[[particles]]\ncount = 50\nradius = {min = 1, max = 2}\nspeed = 3\n"
        "density = 4\nregion = [0, 9, 50, 60]\nseed = 7"
    )
    world = carom.World()
    carom.scatter(world, 50, radius=(1, 2), speed=3, density=4, region=(0, 9, 50, 60), seed=7)
    assert world.state_hash() == carom.read_scene(str(file)).world.state_hash()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
)
def test_a_copy_of_a_world_goes_on_to_the_same_bits(duplicate):
    world = Level(size=(200, 200), gravity=(0, -100), restitution=0.3, friction=0.2, threads=1)
    world.name, world.score = "cave", 7
    world.obstacles.add(carom.Circle((100, 50), 20), velocity=(5, 0))
    carom.scatter(world, 500, radius=3)
    world.step(1 / 60, steps=60)
    twin = duplicate(world)
    for one in world, twin:
        one.step(1 / 60, steps=30)
    assert twin.snapshot() == world.snapshot()
    assert (type(twin), twin.name, twin.score, twin.options) == (Level, "cave", 7, world.options)


def test_a_pickled_space_keeps_its_ids():
    space = carom.Space(touching="counts")
    gone, kept = space.add((0, 0)), space.add(carom.PlacedMask(carom.Mask(np.eye(3)), (4, 4)))
    space.remove(gone)
    twin = pickle.loads(pickle.dumps(space))
    assert (twin.get(kept), twin.options) == (space.get(kept), space.options)
    assert twin.add((1, 1)) == space.add((1, 1))


def test_values_are_pickled_by_their_public_names(gas):
    gas.step(1 / 120)
    mask = carom.Mask(np.tri(3, 70))
    values = [
        gas.options,
        gas.statistics,
        gas.get(gas.id(0)),
        carom.PlacedMask(mask),
        mask.bounds(),
    ]
    pickled = pickle.dumps(values)
    assert pickle.loads(pickled) == values
    assert b"carom._" not in pickled + pickle.dumps([gas, gas.events, gas.obstacles])


def test_functions_and_methods_can_go_to_another_process(gas):
    calls = carom.kinetic_energy, carom.World.state_hash, gas.snapshot
    energy, state_hash, snapshot = pickle.loads(pickle.dumps(copy.deepcopy(calls)))
    assert (energy(gas), state_hash(gas)) == (carom.kinetic_energy(gas), gas.state_hash())
    assert snapshot() == gas.snapshot()


def test_a_pickle_of_the_first_release_opens(root):
    world, space = pickle.loads((root / "tests/apps/python/version1.pickle").read_bytes())
    assert world.get(world.id(0)).position == (3, 4)
    assert world.options.gravity == (0, -2)
    assert space.get(space.id(0)).shape == carom.PlacedMask(carom.Mask(np.eye(2)), (5, 6))


@pytest.mark.parametrize("protocol", [0, 4])
def test_every_kind_of_value_that_the_first_release_pickled_opens_whole(root, protocol):
    stored = pickle.loads((root / "tests/apps/python/version1_values.pickle").read_bytes())
    old = SimpleNamespace(**pickle.loads(stored[protocol]))
    assert (type(old.world), old.world.name, old.scene.world) == (Level, "cave", old.world)
    assert old.options == old.world.options  # With the options that were added since.
    assert old.disk == old.world.get(old.world.id(0)) == old.disks[0] == old.table.particles[0]
    assert (old.statistics.wall_collisions, old.statistics.sleeping) == (1, 0)
    assert [event.time for event in old.events] == pytest.approx([0.1, 0.4, 0.5])
    assert len(old.events.parted) == 0
    assert old.space_options == old.space.options
    assert old.collider == old.space.get(old.space.id(0))
    assert old.cast == old.casts[0] == old.space.cast((1, 1), (0, -2))
    assert old.slide == old.space.slide((0, 1, 2, 2), (0, -3), up=(0, 1))
    assert old.mask == carom.PlacedMask(carom.Mask(np.eye(2)), (5, 6))
    assert (old.contact.depth, old.sweep.fraction, old.segment.end) == (1, 0.5, (2, 3))
    assert old.speeds.centres.tolist() == [5, 15]


def test_a_pickle_of_format_2_opens_whole(root):
    """It has the world of tests/io/version2.carom, half a unit of time later."""
    old = SimpleNamespace(**pickle.loads((root / "tests/apps/python/version2.pickle").read_bytes()))
    world, obstacles = old.world, old.world.obstacles
    assert (world.time, old.meter.totals.duration, old.statistics.sleeping) == (4.5, 0.5, 4)
    assert old.options == world.options
    assert old.disk == world.get(world.id(6))
    assert old.link == world.get_link(world.links()[1])
    assert old.contacts == list(world.contacts())
    assert old.colliders == [obstacles.get(one) for one in obstacles.ids()]
    # The arc has just been moved, and four pixels have been dug.
    assert old.colliders[2].shape.centre == (50.5, 20)
    assert old.colliders[3].shape.mask.count() == 28


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickled_measurements_go_on_as_if_they_had_stayed(gas, protocol):
    meter, displacement = carom.Meter(), carom.Displacement(gas)
    gas.step(1 / 120, steps=5, meter=meter)
    twins = pickle.loads(pickle.dumps((gas, meter, displacement), protocol))
    assert twins[1].totals == meter.totals
    results = []
    for world, its_meter, its_displacement in (gas, meter, displacement), twins:
        world.step(1 / 120, steps=5, meter=its_meter)
        results.append((its_meter.pressure, its_displacement.mean_squared(world)))
    assert results[0] == results[1] > (0, 0)


def test_checkpoints_and_tables_read_back(gas, tmp_path):
    gas.step(1 / 120)
    carom.write_checkpoint(tmp_path / "a.carom", gas, 0.25, steps_left=9)
    scene = carom.read_checkpoint(tmp_path / "a.carom")
    assert (scene.world.snapshot(), scene.dt, scene.steps) == (gas.snapshot(), 0.25, 9)

    carom.write_table(tmp_path / "a.csv", gas)
    world = carom.World()
    world.add(**vars(carom.read_table(tmp_path / "a.csv").particles))
    assert world.state_hash() == gas.state_hash()


def test_a_trajectory_has_each_frame(gas, tmp_path):
    with carom.Trajectory(tmp_path / "a.xyz") as trajectory:
        trajectory.add_frame(gas)
        trajectory.add_frame(gas)
    assert len((tmp_path / "a.xyz").read_text().splitlines()) == 2 * 1002
    with pytest.raises(carom.Error, match="closed"):
        trajectory.add_frame(gas)


def test_faults_in_files_are_named(gas, tmp_path):
    (tmp_path / "a.toml").write_text("[world]\ngravty = [0, 1]")
    with pytest.raises(ValueError, match=r"a\.toml:2: .*gravity"):
        carom.read_scene(tmp_path / "a.toml")
    with pytest.raises(ValueError, match=r"caf\\xe9"):
        carom.read_scene(tmp_path / "caf\udce9.toml")
    with pytest.raises(FileNotFoundError):
        carom.write_table(tmp_path / "nowhere" / "a.csv", gas)
    (tmp_path / "a.csv").write_text("x,y,radius,colour\n1,2,3,red")
    with pytest.warns(UserWarning, match="colour"):
        assert len(carom.read_table(tmp_path / "a.csv").particles) == 1
