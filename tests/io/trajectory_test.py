"""Reads the program's trajectories back with ASE. The argument is the path of the program."""

import csv
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import ase.io
import numpy as np

PROGRAM = sys.argv.pop(1)


def run(world, table, *flags):
    """The frames, and the rows of the final table."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in.csv").write_text(table, encoding="utf-8")
        (folder / "scene.toml").write_text(
            f'[world]\n{world}\n[run]\ndt = 0.25\n[[particles]]\nfile = "in.csv"\n'
        )
        subprocess.run(
            [PROGRAM, "run", "scene.toml", "--trajectory", "out.xyz", "--final", "out.csv", *flags],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        rows = list(csv.DictReader((folder / "out.csv").read_text(encoding="utf-8").splitlines()))
        return ase.io.read(folder / "out.xyz", index=":"), rows


class Trajectories(unittest.TestCase):
    def test_frames_hold_the_box_the_time_and_every_disk(self):
        frames, rows = run(
            'size = [10, 8]\nboundary = ["periodic", "walls"]',
            "x,y,vx,r,spin,material\n9,7,1.1,0.4,2,foam rubber\n1,1,0,0.5,0,steel\n",
            "--steps",
            "5",
            "--every",
            "2",
        )
        self.assertEqual([frame.info["Time"] for frame in frames], [0.5, 1, 1.25])
        last = frames[-1]
        self.assertEqual(list(last.cell.lengths()), [10, 8, 1])
        self.assertEqual(list(last.pbc), [True, False, False])
        self.assertEqual(list(last.numbers), [1, 2])
        self.assertEqual(last.info["Materials"], "1:foam rubber,2:steel")
        self.assertAlmostEqual(last.positions[0, 0], 9 + 1.1 * 1.25 - 10, places=5)
        columns = {
            "index": last.arrays["id"],
            "radius": last.arrays["radius"],
            "x": last.positions[:, 0],
            "y": last.positions[:, 1],
            "vx": last.arrays["velo"][:, 0],
            "spin": last.arrays["spin"],
        }
        for name, values in columns.items():
            np.testing.assert_array_equal(values, [float(row[name]) for row in rows], name)

    def test_ase_sees_velocities_and_masses(self):
        (frame,), _ = run("", "x,y,vx,vy,r,m\n0,0,1.5,-2,1,3\n9,4,0,4,2,0.25\n", "--steps", "0")
        np.testing.assert_array_equal(frame.get_masses(), [3, 0.25])
        np.testing.assert_array_equal(frame.get_velocities(), [[1.5, -2, 0], [0, 4, 0]])

    def test_an_unbounded_plane_has_a_cell_around_its_disks(self):
        (frame,), _ = run("", "x,y,r\n0,0,1\n9,4,1\n", "--steps", "0")
        self.assertEqual(list(frame.cell.lengths()), [11, 6, 1])
        self.assertEqual(list(frame.info["Origin"]), [-1, -1, 0])
        self.assertFalse(frame.pbc.any())

    def test_each_material_is_the_element_with_its_number(self):
        table = "x,y,r,material\n" + "".join(f"{3 * n},0,1,{n}\n" for n in range(256))
        (frame,), _ = run("", table, "--steps", "0")
        self.assertEqual(list(frame.numbers), list(range(119)) + [0] * 137)
        self.assertEqual(list(frame.arrays["material"]), list(range(256)))


if __name__ == "__main__":
    unittest.main()
