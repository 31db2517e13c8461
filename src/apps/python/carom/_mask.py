"""The solid pixels of images."""

import importlib
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._pickling import attributes_of, set_attributes
from ._types import Error, Flags, Floats, Numbers

if TYPE_CHECKING:
    from ._shapes import Rect


class Mask:
    """The solid pixels of an image. It never changes. `PlacedMask` makes it a shape.

    An `offset` is the other mask's corner minus this one's, in whole pixels.
    """

    __slots__ = ("_native",)
    _native: _core.Mask

    def __init__(self, pixels: ArrayLike) -> None:
        """Takes a mask of pygame, or an array (height, width) in which all but 0 are set."""
        if hasattr(pixels, "to_surface"):
            # NumPy would read its packed words.
            pixels = _raw_pixels(pixels.to_surface(unsetcolor=(0, 0, 0, 0)))
        self._native = _from_alpha("pixels", _arrays.flags("pixels", pixels).view(np.uint8), 0)

    @classmethod
    def from_alpha(cls, alpha: ArrayLike, threshold: int = 127) -> Self:
        """Sets the pixels above `threshold`, of values 0 to 255 in the shape (height, width)."""
        return cls._around(_from_alpha("alpha", _arrays.whole("alpha", alpha, np.uint8), threshold))

    @classmethod
    def from_rgba(cls, rgba: ArrayLike, threshold: int = 127) -> Self:
        """The same for the shape (height, width, 4), with alpha last."""
        image = _arrays.numbers("rgba", rgba)
        if image.ndim != 3 or image.shape[2] != 4:
            raise Error(f"rgba has the shape {image.shape}, but must have (height, width, 4)")
        return cls.from_alpha(image[:, :, 3], threshold)

    @classmethod
    def from_surface(cls, surface: Any, threshold: int = 127) -> Self:
        """As `pygame.mask.from_surface`: by the colour key if there is one, or else by alpha."""
        if not hasattr(surface, "get_colorkey"):
            raise TypeError(f"surface is a {type(surface).__name__}, but must be a pygame.Surface")
        if not 0 <= threshold <= 255:
            raise Error(f"threshold is {threshold}, but must be from 0 to 255")
        # Only pygame knows which entry of a palette is the key. Whoever has a surface has pygame.
        return cls(importlib.import_module("pygame.mask").from_surface(surface, threshold))

    @classmethod
    def _around(cls, native: _core.Mask) -> Self:
        mask = cls.__new__(cls)
        mask._native = native
        return mask

    @property
    def width(self) -> int:
        """In pixels."""
        return self._native.width()

    @property
    def height(self) -> int:
        """In pixels."""
        return self._native.height()

    def at(self, pixel: Numbers) -> bool:
        """Whether the pixel (x, y) is set. None is, outside the image."""
        return self._native.at(pixel)

    def count(self) -> int:
        """The number of set pixels."""
        return self._native.count()

    def bounds(self) -> "Rect":
        """The smallest rectangle around them."""
        return self._native.bounds()

    def pixels(self) -> Flags:
        """A copy of all, in the shape (height, width)."""
        return self._native.pixels().view(np.bool_).reshape(self.height, self.width)

    def outline(self) -> list[Floats]:
        """A loop of corners along the pixels' edges, of shape (n, 2), for each island and hole."""
        return cast(list[Floats], self._native.outline())

    def overlaps(self, other: "Mask", offset: Numbers) -> bool:
        """Whether some pixel is set in both."""
        return self._native.overlaps(other, offset)

    def first_overlap(self, other: "Mask", offset: Numbers) -> tuple[int, int] | None:
        """The first pixel of this mask, row by row, that is set in both."""
        return self._native.first_overlap(other, offset)

    def overlap_area(self, other: "Mask", offset: Numbers) -> int:
        """The number of pixels that are set in both."""
        return self._native.overlap_area(other, offset)

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Mask) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.width, self.height, self.count()))

    def __repr__(self) -> str:
        return f"<carom.Mask of {self.width} by {self.height} pixels, {self.count()} set>"

    def __getstate__(self) -> dict[str, Any]:
        size = self.height, self.width
        bits = np.packbits(self.pixels()).tobytes()
        return {"size": size, "bits": bits, "attributes": attributes_of(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        height, width = state["size"]
        bits = np.unpackbits(np.frombuffer(state["bits"], np.uint8), count=height * width)
        Mask.__init__(self, bits.reshape(height, width))
        set_attributes(self, state["attributes"])


def _from_alpha(name: str, alpha: NDArray[np.uint8], threshold: int) -> _core.Mask:
    if alpha.ndim != 2:
        raise Error(f"{name} has the shape {alpha.shape}, but must have (height, width)")
    height, width = alpha.shape
    return _core.Mask.from_alpha(_arrays.packed(alpha), width, height, threshold)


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
