"""Makes the README's animation and the manual's screenshot. `./dev animation` runs it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

# Each scene with the keys that choose its view, and the steps that are not shown.
SCENES = [("hourglass", "6", 30), ("drum", "C", 150), ("blobs", "6", 0)]
FRAMES = 72
STEPS_A_FRAME = 3
HEIGHT = 400
GAP = 8
SURROUND = (30, 41, 59)


def box_in(picture: Image.Image) -> tuple[int, int, int, int]:
    """Where the world's box is: all that is not the surround, to the right of the panel."""
    left = next(x for x in range(picture.width) if picture.getpixel((x, 0)) == SURROUND)
    canvas = picture.copy()
    canvas.paste(SURROUND, (0, 0, left, picture.height))
    box = ImageChops.difference(canvas, Image.new("RGB", canvas.size, SURROUND)).getbbox()
    if box is None:
        sys.exit("the window shows no box")
    return box


def film(viewer: str, scene: str, keys: str, skipped: int) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        frames = FRAMES + skipped // STEPS_A_FRAME
        flags = f"--keys {keys} --steps {STEPS_A_FRAME} --frames {frames} --screenshot".split()
        subprocess.run([viewer, f"examples/{scene}.toml", *flags, f"{folder}/a.png"], check=True)
        files = sorted(Path(folder).iterdir())[-FRAMES:]
        left, top, right, bottom = box = box_in(Image.open(files[0]))
        size = (round(HEIGHT * (right - left) / (bottom - top)), HEIGHT)
        return [Image.open(file).crop(box).resize(size, Image.Resampling.LANCZOS) for file in files]


def side_by_side(pictures: tuple[Image.Image, ...]) -> Image.Image:
    width = sum(picture.width + GAP for picture in pictures) + GAP
    whole = Image.new("RGB", (width, HEIGHT + 2 * GAP), SURROUND)
    left = GAP
    for picture in pictures:
        whole.paste(picture, (left, GAP))
        left += picture.width + GAP
    return whole


def main(viewer: str) -> None:
    flags = ["--keys", "C,2", "--steps", "400", "--screenshot", "docs/window.png"]
    subprocess.run([viewer, "examples/drum.toml", *flags], check=True)
    films = [film(viewer, *scene) for scene in SCENES]
    first, *rest = map(side_by_side, zip(*films, strict=True))
    milliseconds = 1000 * STEPS_A_FRAME // 60
    first.save(
        "docs/animation.webp", save_all=True, append_images=rest, duration=milliseconds, quality=55
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
