import os
from pathlib import Path

import pytest

import carom

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def gas():
    world = carom.World(size=(400, 300))
    carom.scatter(world, 1000, radius=(2, 5), speed=(100, 200))
    return world
