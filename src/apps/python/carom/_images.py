"""Makes the alpha of a mask, in the shape (height, width), from what callers have."""

import importlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._types import Error, Flags

Alpha: TypeAlias = NDArray[np.uint8]


def of_alpha(alpha: object, name: str = "alpha") -> Alpha:
    array = _arrays.converted(name, alpha, "Bytes")
    if array.ndim != 2:
        raise Error(f"{name} has the shape {array.shape}, but must have (height, width)")
    return array


def of_pixels(pixels: Any) -> Alpha:
    if hasattr(pixels, "to_surface"):
        # NumPy would read the packed words of such a mask.
        pixels = _raw_pixels(pixels.to_surface(unsetcolor=(0, 0, 0, 0)))
    return of_alpha(_arrays.converted("pixels", pixels, "Flags").view(np.uint8), "pixels")


def of_rgba(rgba: object) -> Alpha:
    image = _arrays.numbers("rgba", rgba)
    if image.ndim != 3 or image.shape[2] != 4:
        raise Error(f"rgba has the shape {image.shape}, but must have (height, width, 4)")
    return of_alpha(image[:, :, 3])


def of_surface(surface: object, threshold: int) -> Alpha:
    if not hasattr(surface, "get_colorkey"):
        raise TypeError(f"surface is a {type(surface).__name__}, but must be a pygame.Surface")
    if not 0 <= threshold <= 255:
        raise Error(f"threshold is {threshold}, but must be from 0 to 255")
    # Only pygame knows which entry of a palette is the key. Whoever has a surface has pygame.
    return of_pixels(importlib.import_module("pygame.mask").from_surface(surface, threshold))


def packed(pixels: Flags) -> dict[str, object]:
    return {"size": pixels.shape, "bits": np.packbits(pixels).tobytes()}


def unpacked(state: dict[str, Any]) -> Alpha:
    height, width = state["size"]
    bits = np.unpackbits(np.frombuffer(state["bits"], np.uint8), count=height * width)
    return bits.reshape(height, width)


def _raw_pixels(surface: Any) -> NDArray[np.uint32]:
    """Each pixel as the number that the surface stores."""
    width, height = surface.get_size()
    depth = surface.get_bytesize()
    padded = np.zeros((height, width, 4), np.uint8)
    if padded.size > 0:
        strides = (surface.get_pitch(), depth, 1)
        stored = surface.get_buffer().raw
        padded[:, :, :depth] = np.ndarray((height, width, depth), np.uint8, stored, 0, strides)
    return padded.view(np.uint32)[:, :, 0]
