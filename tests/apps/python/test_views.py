import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import carom


def test_columns_are_views_of_the_world(gas):
    vx = gas.particles.vx
    assert np.shares_memory(gas.particles.x, gas.particles.x)
    vx[:] = 3
    gas.particles.vx += 1
    gas.scale_velocities(2)
    disks = gas.get(gas.id(gas.particles.index))
    assert (vx == 8).all()
    assert (disks.velocity[:, 0] == 8).all()
    assert_array_equal(disks.position[:, 1], gas.particles.y)
    with pytest.raises(ValueError, match="read-only"):
        gas.particles.x[0] = 1


def test_columns_that_a_world_lacks_show_their_defaults(gas):
    assert gas.particles.layer.tolist() == [1] * 1000
    assert gas.particles.spin.tolist() == [0] * 1000
    with pytest.raises(ValueError, match="read-only"):
        gas.particles.spin = 2
    gas.set_options(friction=0.5)
    gas.particles.spin = 2
    assert gas.get(gas.id(7)).spin == 2
    assert carom.World().particles.x.shape == (0,)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.step(1 / 120, steps=3),
        lambda world: world.add(position=np.full((100_000, 2), 9), radius=1),
        lambda world: carom.scatter(world, 5000, radius=0.3),
        lambda world: world.remove(world.id(np.arange(500))),
        lambda world: world.set_options(size=(200, 150), boundary="periodic"),
        lambda world: world.restore(carom.World().snapshot()),
    ],
)
def test_a_view_that_is_kept_shows_the_column_as_it_was(gas, change):
    gas.step(1 / 120)
    views = [gas.particles.x, gas.particles.x[::2], gas.particles.index, gas.particles.vx]
    copies = [view.copy() for view in views]
    twin = carom.World()
    twin.restore(gas.snapshot())
    change(gas)
    change(twin)
    assert gas.state_hash() == twin.state_hash()
    gas.particles.vx = 7
    for view, copy in zip(views, copies, strict=True):
        assert_array_equal(view, copy)
    with pytest.raises(ValueError, match="read-only"):
        views[-1][0] = 1


def test_views_and_obstacles_outlive_their_world():
    world = carom.World()
    world.add(position=np.ones((200_000, 2)), radius=1)
    wall = world.obstacles.add((5, 5, 1, 1))
    x = world.particles.x
    other = carom.World(size=(9, 9))
    other.restore(world.snapshot())
    obstacles = other.obstacles
    del world, other
    gc.collect()
    # Freed memory would be unmapped, or taken by these.
    litter = [np.zeros(300_000, np.float32) + 2 for _ in range(20)]
    assert (x == 1).all()
    assert obstacles.ids().tolist() == [wall]
    del litter
