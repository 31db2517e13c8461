"""Times pygame on the masks and offsets of mask.cpp, less the cost of calling it from Python."""

import math
import timeit
from collections.abc import Callable

import pygame
from pygame.mask import Mask

Offset = tuple[int, int]
Test = Callable[[Mask, Offset], object]


def ring(side: int) -> Mask:
    mask = Mask((side, side))
    for y in range(side):
        for x in range(side):
            if 0.9 <= math.hypot(2 * x + 1 - side, 2 * y + 1 - side) / side <= 1:
                mask.set_at((x, y))
    return mask


def nanoseconds(test: Test, other: Mask, offsets: list[Offset]) -> float:
    def run() -> None:
        for offset in offsets:
            test(other, offset)

    return min(timeit.repeat(run, number=10, repeat=50)) / 10 / len(offsets) * 1e9


def main() -> None:
    print(f"pygame {pygame.version.ver}: name/side/misses, ns from Python, ns without the call")
    for name in ("overlap", "overlap_area"):
        for misses in (0, 1):
            for side in (32, 128, 1024):
                test = getattr(ring(side), name)
                other = ring(side * 3 // 4 if misses else side)
                first, span = (side // 8 - side // 32, side // 16) if misses else (-side, 2 * side)
                steps = [first + at * span // 16 for at in range(16)]
                whole = nanoseconds(test, other, [(x, y) for y in steps for x in steps])
                call = nanoseconds(test, other, [(4 * side, 0)] * 256)
                print(f"{name}/{side}/{misses} {whole:.0f} {whole - call:.0f}")


if __name__ == "__main__":
    main()
