"""Drives build/carom-view with real key presses. Run it under xvfb-run, from the root."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image

VIEWER = "build/carom-view"
PANEL = 360


def xdotool(*words):
    return subprocess.run(
        ["xdotool", *map(str, words)], check=True, capture_output=True, text=True, timeout=60
    ).stdout.strip()


def screenshot(*flags):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "shot.png"
        subprocess.run([VIEWER, *flags, "--screenshot", file], check=True, timeout=120)
        with Image.open(file) as image:
            return image.copy()


def picture(*flags):
    """The pixels beside the panel."""
    image = screenshot(*flags)
    return list(image.crop((PANEL, 0, *image.size)).getdata())


def share(pixels, is_wanted):
    return sum(is_wanted(*pixel) for pixel in pixels) / len(pixels)


class Window(unittest.TestCase):
    def wait_for_title(self, window, is_wanted):
        deadline = time.monotonic() + 60
        while not is_wanted(title := xdotool("getwindowname", window)):
            self.assertLess(time.monotonic(), deadline, f"the title stays {title}")
            time.sleep(0.05)

    def start(self, *flags, **variables):
        viewer = subprocess.Popen(
            [VIEWER, *flags], stderr=subprocess.PIPE, text=True, env=os.environ | variables
        )
        self.addCleanup(viewer.communicate)
        self.addCleanup(viewer.kill)
        window = xdotool("search", "--sync", "--name", "carom: [0-9]+ disks, grid")
        xdotool("windowfocus", "--sync", window)
        return viewer, window

    def test_keys_and_the_mouse_change_the_world(self):
        viewer, window = self.start()
        for key, title in (
            ("p", "3100 disks, grid"),
            ("g", "3100 disks, all pairs"),
            ("g", "3100 disks, grid"),
            ("shift+p", "13100 disks, grid"),
            ("space", "13100 disks, grid, paused"),
            ("r", "3000 disks, grid, paused"),
        ):
            xdotool("key", key)
            self.wait_for_title(window, f"carom: {title}".__eq__)

        xdotool("key", "t", "mousemove", "--window", window, 800, 400, "mousedown", 1)
        self.wait_for_title(window, lambda title: int(title.split()[1]) > 3000)
        xdotool("mouseup", 1, "key", "Escape")
        self.assertEqual(viewer.communicate(timeout=60)[1], "")
        self.assertEqual(viewer.returncode, 0)

    def test_keys_work_on_a_cyrillic_layout(self):
        subprocess.run(["setxkbmap", "ru"], check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], check=True)
        _, window = self.start()
        xdotool("key", "Cyrillic_ze")
        self.wait_for_title(window, "carom: 3100 disks, grid".__eq__)

    def test_a_tap_adds_disks_where_a_pinch_has_taken_the_view(self):
        # The corner lies outside the box, until the pinch has zoomed in.
        pinch = "down 1 .6 .5 down 2 .62 .5 move 1 .5 .5 move 2 .72 .5 up 1 .5 .5 up 2 .72 .5"
        fingers = f"{pinch} down 3 .3 .1 up 3 .3 .1"
        shim = "build/tests/libcarom_fingers.so"
        flags = ("examples/blobs.toml", "--keys", "T,Space")
        _, window = self.start(*flags, LD_PRELOAD=shim, CAROM_FINGERS=fingers)
        self.wait_for_title(window, lambda title: int(title.split()[1]) > 64)

    def test_the_panel_follows_the_desktops_scaling(self):
        subprocess.run(["xrdb", "-nocpp", "-merge"], input=b"Xft.dpi: 144", check=True)
        self.addCleanup(subprocess.run, ["xrdb", "-remove"], check=True)
        image = screenshot()
        top = [image.getpixel((x, 0)) for x in range(image.width)]
        self.assertEqual(top.index(top[-1]), 1.5 * PANEL)

    def test_frames_are_numbered_and_a_number_of_steps_apart(self):
        with tempfile.TemporaryDirectory() as folder:
            flags = ["examples/blobs.toml", "--steps", "20", "--frames", "2"]
            subprocess.run([VIEWER, *flags, "--screenshot", f"{folder}/a.png"], check=True)
            self.assertEqual(sorted(os.listdir(folder)), ["a-1.png", "a-2.png"])
            with Image.open(f"{folder}/a-2.png") as image:
                second = list(image.crop((PANEL, 0, *image.size)).getdata())
        self.assertTrue(second == picture("examples/blobs.toml", "--steps", "40"))

    def test_disks_cover_their_share_of_the_box(self):
        pixels = picture("--steps", "10")
        disks = share(pixels, lambda red, green, blue: blue > red + 45)
        paper = share(pixels, lambda red, green, blue: red > 150 and blue <= red + 45)
        # 3,000 disks of mean squared radius 13, in a box of 1200 by 800.
        self.assertAlmostEqual(disks / (disks + paper), 3000 * 3.1416 * 13 / 960_000, delta=0.025)

    def test_each_colouring_and_overlay_shows(self):
        scene = ("tests/io/version1.carom", "--steps", "1")
        pictures = [picture(*scene)] + [
            picture(*scene, "--keys", keys) for keys in ("C", "C,C", "1", "2", "3", "4", "6")
        ]
        self.assertEqual(len({tuple(pixels) for pixels in pictures}), len(pictures))

    def test_without_a_display_it_points_to_carom_run(self):
        blind = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
        }
        result = subprocess.run([VIEWER], env=blind, capture_output=True, text=True, timeout=60)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "(?s)no display.*carom run")


if __name__ == "__main__":
    unittest.main()
