import numpy as np
import pytest

import carom


def test_events_cover_all_the_steps_of_one_call():
    world = carom.World(size=(12, 10), report_hits=carom.ALL_LAYERS)
    ball = world.add(position=(6, 5), velocity=(10, 0), radius=1, mass=2)
    gate = world.obstacles.add((8, 0, 1, 10), sensor=True, layer=4)
    world.step(0.03, steps=60)
    hits, sensed = world.events.hits, world.events.sensed
    assert hits.time == pytest.approx([0.5, 1.5], abs=1e-5)
    assert hits.first.particle.tolist() == [ball, ball]
    assert hits.second.is_wall.tolist() == [True, True]
    assert hits.normal.tolist() == [[-1, 0], [1, 0]]
    assert hits.impulse == pytest.approx([40, 40])
    assert sensed.time == pytest.approx([0.1, 0.4, 0.6, 0.9], abs=1e-5)
    assert sensed.entered.tolist() == [True, False, True, False]
    assert set(sensed.sensor.obstacle.tolist()) == {gate}
    assert world.statistics.wall_collisions == 2
    assert world.statistics.duration == pytest.approx(1.8)

    world.step(0.03)
    assert len(world.events.hits) == 0
    assert len(hits) == 2


def test_one_call_gives_what_its_steps_give_one_by_one(gas):
    gas.set_options(report_hits=1)
    gas.set(gas.id(np.arange(100)), removed_on_hit=True)
    start = gas.snapshot()
    each = []
    for _ in range(10):
        gas.step(1 / 120)
        each.append(gas.events)
    gas.restore(start)
    assert len(gas.events.hits) == 0
    gas.step(1 / 120, steps=10)
    assert np.array_equal(gas.events.hits.point, np.concatenate([one.hits.point for one in each]))
    assert np.array_equal(gas.events.removed, np.concatenate([one.removed for one in each]))
    assert len(gas.events.removed) == 1000 - len(gas) > 0


def test_the_steps_before_a_refused_one_keep_their_events():
    world = carom.World(size=(10, 10), boundary=("periodic", "walls"), report_hits=1)
    world.add(position=(1, 8), velocity=(0, 2), radius=1)
    world.obstacles.add((5, 1, 1, 1), velocity=(1.5, 0))
    with pytest.raises(carom.Error, match="periodic"):
        world.step(1, steps=10)
    with pytest.raises(carom.Error, match="periodic"):
        world.step(1)
    assert world.steps == 2
    assert world.events.hits.time == pytest.approx([0.5])


def test_events_contacts_and_casts_are_sequences_of_records():
    world = carom.World(size=(12, 10), report_hits=1)
    ball = world.add(position=(6, 5), velocity=(10, 0), radius=1, mass=2)
    world.obstacles.add((8, 0, 1, 10), sensor=True)
    world.step(0.03, steps=60)
    first, last = hits = world.events.hits
    assert (first.first.particle, first.second.is_wall, first.normal) == (ball, True, (-1, 0))
    assert hits[-1] == last == hits[hits.time > 1][0] == hits[1:][0]
    with pytest.raises(IndexError):
        hits[2]
    kinds = "".join("h" if isinstance(one, carom.HitEvent) else "s" for one in world.events)
    assert kinds == "sshssh"
    assert list(world.cast_all((0, 5), (12, 0))) == [world.cast((0, 5), (12, 0))]

    world.set_options(gravity=(0, -10), restitution=0)
    world.set(ball, velocity=(0, 0))
    world.step(1 / 60, steps=120)
    (contact,) = world.contacts()
    assert (contact.first, contact.normal_force) == (ball, pytest.approx(20, rel=0.01))
