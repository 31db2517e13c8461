import pickle

import numpy as np
import pytest

import carom


def rope(count, **fields):
    world = carom.World(gravity=(0, -10), drag=3)
    places = [(0, -k) for k in range(count)]
    ids = world.add(position=places, radius=0.4, mass=1, pinned=np.arange(count) == 0)
    return world, ids, world.link(ids[:-1], ids[1:], min_length=0, **fields)


def test_many_links_are_made_and_read_in_one_call():
    world, ids, links = rope(5)
    world.step(1 / 60, 300)
    copy = pickle.loads(pickle.dumps(world))
    assert (copy.links() == links).all()
    assert copy.link_force(links) == pytest.approx([40, 30, 20, 10], rel=0.01)
    assert (copy.link_ends(links) == np.c_[ids[:-1], ids[1:]]).all()
    one = world.link(**vars(world.get_link(links[0])))
    assert world.get_link(one) == carom.Link(
        first=ids[0], second=ids[1], min_length=0, max_length=1
    )


def test_broken_links_are_listed_for_all_steps_of_a_call():
    world, _, links = rope(4, break_force=[1000, 1000, 5])
    world.step(1 / 60, 60)
    assert list(world.events.broken) == [links[2]]
    assert list(world.has_link(links)) == [True, True, False]
    world.unlink(links[0])
    assert not world.has_link(links[0])


def test_a_bad_link_changes_nothing():
    world, ids, links = rope(3)
    for first, second, cause in [(ids, ids[0], "itself"), (links[0], ids[0], "that of a link")]:
        with pytest.raises(carom.Error, match=cause):
            world.link(first, second)
    with pytest.raises(carom.Error, match="not of a link"):
        world.unlink(ids[0])
    with pytest.raises(TypeError, match="did you mean 'stiffness'"):
        world.link(ids[0], ids[2], stifness=1)
    assert len(world.links()) == 2
    assert len(world.link([], [])) == 0


def test_forces_are_written_in_one_array_operation():
    world = carom.World()
    ids = world.add(position=[(0, 0), (0, 5)], radius=1, mass=[1, 2])
    world.particles.fx += 4
    world.step(1)
    assert world.get(ids).velocity[:, 0] == pytest.approx([4, 2])
    assert (world.get(ids).force == (4, 0)).all()
    assert (world.particles.gravity_scale == 1).all()
