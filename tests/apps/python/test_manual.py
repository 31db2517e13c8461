"""The examples, and the Python in the manual and the docstrings."""

import doctest
import inspect
import re
import subprocess
import sys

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
        and (inspect.isfunction(member) or isinstance(member, property))
        and not member.__doc__
    ]
    assert bare == []
