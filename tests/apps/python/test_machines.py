import math
import pickle

import numpy as np
import pytest

import carom


def test_new_shapes_and_motions_come_back_as_they_were_given():
    world = carom.World()
    shaking = carom.Oscillation(amplitude=(0, 2), frequency=0.25)
    shapes = [
        carom.Capsule((0, 0), (5, 0), 0.5),
        carom.Polygon(np.array([[0, 0], [4, 0], [0, 3]])),
        carom.Arc((1, 2), 3, 0.5, 2),
    ]
    ids = [world.obstacles.add(one, oscillation=shaking, angular_velocity=1) for one in shapes]
    world.step(1)
    copy = pickle.loads(pickle.dumps(world))
    for one, shape in zip(ids, shapes, strict=True):
        collider = copy.obstacles.get(one)
        assert (collider.shape, collider.angle, collider.pivot) == (shape, 1, None)
        assert collider.oscillation.phase == pytest.approx(math.pi / 2)
    assert copy.obstacles.posed_shape(ids[2]) == carom.Arc((1, 4), 3, 1.5, 3)


def test_a_concave_polygon_is_refused():
    with pytest.raises(carom.Error, match="the polygon is concave"):
        carom.Space().add(carom.Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]))


def test_a_character_falls_down_a_shaft_onto_a_boulder():
    world = carom.World()
    earth = carom.Mask.from_alpha(np.full((50, 50), 255, np.uint8))
    ground = world.obstacles.add(carom.PlacedMask(earth))
    world.obstacles.carve(ground, (20, 10, 10, 40))
    boulder = world.add(position=(25, 13), radius=3, layer=2)
    player = world.obstacles.add(carom.Circle((25, 60), 2))
    result = world.move_and_slide(player, (0, -99), solid_disks=2, up=(0, 1))
    assert result.position == pytest.approx((25, 18), abs=1e-3)
    assert result.ground.particle == boulder
    assert earth.count() == 2500
