import subprocess
import sys

import numpy as np
import pygame
import pytest

import carom


def test_pygame_is_not_imported():
    code = "import sys, carom; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_only_the_keys_own_entry_in_a_palette_is_clear():
    surface = pygame.Surface((3, 1), depth=8)
    surface.set_palette([(255, 0, 0)] * 3)
    surface.get_buffer().write(bytes([0, 1, 2]))
    surface.set_colorkey(1)
    assert carom.Mask.from_surface(surface).pixels().tolist() == [[True, False, True]]


def test_a_rect_is_a_rectangle_and_a_vector_a_vector():
    for first, second in np.random.default_rng(1).integers(1, 9, (200, 2, 4)).tolist():
        a, b = pygame.Rect(first), pygame.Rect(second)
        assert carom.overlaps(a, b) == a.colliderect(b)
    world = carom.World(gravity=pygame.Vector2(0, 1))
    ids = carom.scatter(world, 5, radius=1, region=pygame.Rect(50, 50, 20, 20))
    world.add(position=pygame.Vector2(1, 2), radius=1)
    assert world.query(pygame.Rect(50, 50, 20, 20)).tolist() == ids.tolist()
    (tile,) = world.obstacles.add_rects([pygame.Rect(1, 2, 3, 4)])
    assert pygame.Rect(world.obstacles.get(tile).shape) == pygame.Rect(1, 2, 3, 4)


@pytest.mark.parametrize("key", [None, (255, 0, 0)])
@pytest.mark.parametrize(
    ("flags", "depth"),
    [(pygame.SRCALPHA, 32), (pygame.SRCALPHA, 16), (0, 32), (0, 24), (0, 16), (0, 8)],
)
def test_a_mask_of_a_surface_is_that_of_pygame(flags, depth, key):
    rng = np.random.default_rng(depth)
    whole = pygame.Surface((23, 11), flags, depth)
    for x, y in np.ndindex(23, 11):
        whole.set_at(
            (x, y), (255, 0, 0) if rng.random() < 0.3 else rng.integers(256, size=4).tolist()
        )
    whole.set_colorkey(key)
    for surface in whole, whole.subsurface((4, 3, 19, 8)):
        ours, theirs = carom.Mask.from_surface(surface, 99), pygame.mask.from_surface(surface, 99)
        expected = [[theirs.get_at((x, y)) for x in range(ours.width)] for y in range(ours.height)]
        assert (ours.width, ours.height) == theirs.get_size()
        assert ours.pixels().tolist() == expected
        assert carom.Mask(theirs) == ours
        assert ours.overlap_area(ours, pygame.Vector2(1, 2)) == theirs.overlap_area(theirs, (1, 2))
