"""Where a layer is on the stage, as its parents have carried it."""

import cmath
import math
from typing import NamedTuple

from studio.timeline.spots import Spot


class Affine(NamedTuple):
    """Where one pixel across and one down lead, and the origin."""

    across: complex
    down: complex
    place: complex

    @classmethod
    def of(cls, numbers: tuple[float, ...]) -> "Affine":
        return cls(*map(complex, numbers[::2], numbers[1::2]))

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple(part for each in self for part in (each.real, each.imag))

    def turned(self, way: complex) -> complex:
        return self.across * way.real + self.down * way.imag

    def after(self, first: "Affine") -> "Affine":
        return Affine(
            self.turned(first.across), self.turned(first.down), self.place + self.turned(first.place)
        )

    @property
    def undone(self) -> "Affine":
        """Of one that flattens everything, one that does so too."""
        across, down = self.across, self.down
        share = (area := across.real * down.imag - across.imag * down.real) and 1 / area
        back = Affine(complex(down.imag, -across.imag) * share, complex(-down.real, across.real) * share, 0j)
        return back._replace(place=-back.turned(self.place))


class Transform(NamedTuple):
    """From a layer's pixels to the stage's: scale, then shear, then turn, then move, as a `Node` is drawn."""

    place: complex = 0j
    zoom: float = 1
    """The part of the scale that never changes, for which content is resampled."""
    scale_x: float = 1
    scale_y: float = 1
    angle: float = 0
    shear: float = 0

    @classmethod
    def of(cls, spot: Spot) -> "Transform":
        return cls(complex(spot.x, spot.y), spot.scale)

    def carried(self, point: complex) -> complex:
        down = point.imag * self.scale_y
        offset = complex(point.real * self.scale_x + self.shear * down, down) * self.zoom
        return self.place + (offset * cmath.rect(1, math.radians(self.angle)) if self.angle else offset)

    def local(self, point: complex) -> complex:
        """The reverse of `carried`. Along a side with no length, it is 0."""
        offset = (point - self.place) * cmath.rect(1 / (self.zoom or 1), -math.radians(self.angle))
        across = offset.real - self.shear * offset.imag
        return complex(self.scale_x and across / self.scale_x, self.scale_y and offset.imag / self.scale_y)

    def child(self, place: complex, zoom: float, across: float, down: float, angle: float) -> "Transform":
        place, zoom = self.carried(place), self.zoom * zoom
        if not self.shear and (not angle or self.scale_x == self.scale_y):
            return Transform(place, zoom, self.scale_x * across, self.scale_y * down, self.angle + angle)
        # A turned child of an unevenly scaled parent is sheared.
        upright, turn = self._replace(place=0j, zoom=1), cmath.rect(1, math.radians(angle))
        return _along(upright.carried(turn * across), upright.carried(turn * 1j * down), place, zoom)

    @property
    def affine(self) -> Affine:
        upright = self._replace(place=0j)
        return Affine(upright.carried(1), upright.carried(1j), self.place)

    def moved(self, move: Affine) -> "Transform":
        return _along(*move.after(self._replace(zoom=1).affine), self.zoom)


def _along(x_axis: complex, y_axis: complex, place: complex, zoom: float) -> Transform:
    length, direction = cmath.polar(x_axis)
    y_axis *= cmath.rect(1, -direction)
    shear = y_axis.real / y_axis.imag if y_axis.imag else 0
    return Transform(place, zoom, length, y_axis.imag, math.degrees(direction), shear)
