"""The examples, and the Python in the manual and the docstrings."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import mypy.api

import carom


def output_of(*arguments, cwd):
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, text=True)


def test_the_window_shows_its_disks(root, tmp_path):
    output = output_of(root / "examples/python/window.py", "3", cwd=tmp_path)
    assert re.search(r"3 frames of 100000 disks", output)


def test_the_pressure_curve_follows_theory(root, tmp_path):
    output = output_of(root / "examples/python/pressure.py", "curve.png", cwd=tmp_path)
    rows = re.findall(r"Z (\S+), theory (\S+)", output)
    assert len(rows) == 6
    assert all(abs(float(z) / float(theory) - 1) < 0.01 for z, theory in rows)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_code_in_the_manual_runs(root, tmp_path):
    pages = [page.read_text() for page in [root / "README.md", *(root / "docs").glob("*.md")]]
    programs = ["".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)) for page in pages]
    assert any(programs)
    (tmp_path / "examples").symlink_to(root / "examples")
    for program in filter(None, programs):
        output_of("-c", program, cwd=tmp_path)


def test_all_that_is_public_has_a_docstring():
    assert doctest.testmod(carom).failed == 0
    classes = [one for name in carom.__all__ if inspect.isclass(one := getattr(carom, name))]
    bare = [
        f"{owner.__name__}.{name}"
        for owner in [carom, *classes]
        for name, member in vars(owner).items()
        if not name.startswith("_")
        and (callable(member) or isinstance(member, property))
        and not member.__doc__
    ]
    assert bare == []


def test_the_help_gives_each_option_its_default_and_range():
    assert "restitution = 1.0: the speed" in carom.World.__init__.__doc__
    assert "at which they met; from 0 to 1." in carom.World.__init__.__doc__


def test_the_stubs_tell_one_from_many_and_find_slips(tmp_path, monkeypatch):
    program = """
from typing import assert_type
import numpy as np
import carom
world = carom.World(size=(9, 9), solver="discrete")
one = assert_type(world.add(position=(1, 1), radius=1, sensor=True), int)
many = assert_type(world.add(position=(1, 1), velocity=np.ones((2, 2)), radius=1), carom.Ids)
assert_type(world.get(one).position, tuple[float, float])
assert_type(world.get(many)[0], carom.Particle)
assert_type([hit.time for hit in world.events.hits], list[float])
assert_type(carom.moved(carom.Circle((0, 0), 1), (1, 1)), carom.Circle)
carom.World(solver="fast")  # type: ignore[arg-type]
carom.World(gravty=(0, 1))  # type: ignore[call-arg]
"""
    monkeypatch.setenv("MYPYPATH", str(Path(carom.__file__).parents[1]))
    report, _, status = mypy.api.run(
        ["--config-file=", "--strict", "-c", program, "--cache-dir", tmp_path.as_posix()]
    )
    assert status == 0, report
