"""Follows each pixel's changes of luminance and of redness. Importing this loads numba.

A transition is a change large enough to be half a flash, against the direction of the one before it. It is
measured from the last peak or valley, over any number of frames.
"""

from collections import deque
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.capture.frames import RenderedFrame
from studio.flashes.standards import QUICK_MS, Gradual
from studio.particles.raster.compiling import kernel, step

LUMINANCE, RED = 0, 1
TOO_MANY = 7
"""Transitions in a second: one more than three flashes have."""
SECOND_MS = 998
"""Files round their times to milliseconds, and a frame a whole second on must stay outside the second."""

_LEAST_CHANGE = np.float32(0.1)
_DARKER_UNDER = np.float32(0.8)
_SATURATED = np.float32(0.8)
_LEAST_SHIFT_SQUARED = np.float32(0.2**2)
_BLACK = np.float32(0.01)
"""Less light than this has no colour to speak of: a codec's noise in the dark would be saturated red."""
_LONGEST_MS = 167
"""A transition of a flash that comes three times a second is over by then."""
_LONG_AGO = 2 * SECOND_MS

_CODES = np.arange(256) / 255
_LINEAR = np.where(_CODES <= 0.04045, _CODES / 12.92, ((_CODES + 0.055) / 1.055) ** 2.4).astype(np.float32)
# What sRGB's red, green and blue each add to CIE X, to Y, and to X + 15Y + 3Z.
_X = tuple(map(np.float32, (0.4124, 0.3576, 0.1805)))
_Y = tuple(map(np.float32, (0.2126, 0.7152, 0.0722)))
_SUM = tuple(map(np.float32, (3.6593, 11.4432, 4.1150)))
_WHITE_U, _WHITE_V = np.float32(0.1978), np.float32(0.4683)
_RED_U, _RED_V = np.float32(0.4508), np.float32(0.5229)
_NO_RED = np.float32(-1)
_DARKEST, _BRIGHTEST, _REDDEST_U, _REDDEST_V, _FARTHEST_U, _FARTHEST_V = range(6)

Floats: TypeAlias = NDArray[np.float32]
Words: TypeAlias = NDArray[np.uint32]
Cells: TypeAlias = NDArray[np.signedinteger]
Earlier: TypeAlias = tuple[np.uint32, np.uint32]
"""A pixel in the frame before, and as long ago as a quick change may take."""


class Moves(NamedTuple):
    """By kind and cell: how many more pixels are getting brighter, or redder, than the opposite."""

    every: Cells
    too_often: Cells
    """Of the pixels that have made too many transitions in the last second."""


class Transitions:
    def __init__(self, size: tuple[int, int], cell: int, gradual: Gradual | None) -> None:
        """`cell` is the side of the squares that pixels are counted in: 1, 2, 4 or 8."""
        width, height = size
        self._shift = cell.bit_length() - 1
        self.cells = -(-height // cell), -(-width // cell)
        self._shown = np.zeros((height, width), np.uint32)
        self._extremes = np.zeros((height, width, 6), np.float32)
        """Since the pixel's last transition."""
        self._ways = np.zeros((height, width, 2), np.int8)
        """Of its last transition: 1 to brighter or to red, -1 away, and twice that if it was one too many."""
        self._times = np.zeros((2, height, width, TOO_MANY - 1), np.int32)
        self._begun = False
        self._gradual = (
            (np.float32(gradual.luminance), np.float32(gradual.red**2))
            if gradual
            else (_LEAST_CHANGE, _LEAST_SHIFT_SQUARED)
        )
        self._lately: deque[tuple[int, Words]] = deque(maxlen=None if gradual else 0)

    def follow(self, frame: RenderedFrame, ms: int) -> Moves | None:
        """None if no pixel is in a transition."""
        pixels = np.ascontiguousarray(frame.pixels).view(np.uint32)[..., 0]
        pixels.flags.writeable = False  # One type of array, so one compilation.
        recent = self._recent(pixels, ms)
        if not self._begun:
            _begin(pixels, _LINEAR, self._shown, self._extremes)
            self._begun = True
            return None
        if frame.changed is None:
            return None
        height, width = self._shown.shape
        left, top, right, bottom = np.clip(frame.changed, 0, (width, height, width, height)).tolist()
        moves = Moves(*np.zeros((2, 2, *self.cells), np.int8))
        state = recent, self._gradual, self._shown, self._extremes, self._ways, self._times
        found = _follow(
            pixels, _LINEAR, *state, *moves, self._shift, ms + _LONG_AGO, left, top, right, bottom
        )
        return moves if found else None

    def _recent(self, pixels: Words, ms: int) -> Words:
        """The earliest frame from which a change to this one is quick. The one before always is."""
        while self._lately and ms - self._lately[0][0] >= QUICK_MS:
            self._lately.popleft()
        recent = self._lately[0][1] if self._lately else self._shown
        if self._lately.maxlen is None:
            self._lately.append((ms, pixels.copy()))
        return recent


@step
def _colour(pixel: np.uint32, linear: Floats) -> tuple[np.float32, np.float32, np.float32, bool]:
    """Relative luminance, CIE 1976 u′ and v′, and whether it is a saturated red."""
    r, g, b = linear[(pixel >> 16) & 255], linear[(pixel >> 8) & 255], linear[pixel & 255]
    luminance, light = _Y[0] * r + _Y[1] * g + _Y[2] * b, r + g + b
    if light < _BLACK:
        return luminance, _WHITE_U, _WHITE_V, False
    per = np.float32(1) / (_SUM[0] * r + _SUM[1] * g + _SUM[2] * b)
    u = np.float32(4) * (_X[0] * r + _X[1] * g + _X[2] * b) * per
    return luminance, u, np.float32(9) * luminance * per, r >= _SATURATED * light


@step
def _apart(u: np.float32, v: np.float32, other_u: np.float32, other_v: np.float32) -> np.float32:
    """The square of the distance."""
    return (u - other_u) * (u - other_u) + (v - other_v) * (v - other_v)


@kernel
def _begin(pixels: Words, linear: Floats, shown: Words, extremes: Floats) -> None:
    for y in range(pixels.shape[0]):
        for x in range(pixels.shape[1]):
            shown[y, x], own = pixels[y, x], extremes[y, x]
            luminance, u, v, is_red = _colour(pixels[y, x], linear)
            own[_DARKEST] = own[_BRIGHTEST] = luminance
            own[_REDDEST_U], own[_REDDEST_V] = (u, v) if is_red else (_NO_RED, _NO_RED)
            own[_FARTHEST_U], own[_FARTHEST_V] = u, v


@step
def _steps(move: int, luminance: np.float32, earlier: Earlier, linear: Floats) -> bool:
    change = max(
        move * (luminance - _colour(earlier[0], linear)[0]),
        move * (luminance - _colour(earlier[1], linear)[0]),
    )
    return bool(change >= _LEAST_CHANGE)


@step
def _luminance_move(
    own: Floats, way: int, luminance: np.float32, gradual: np.float32, earlier: Earlier, linear: Floats
) -> int:
    """1 or -1 for a transition, or for more of the last one; or else 0."""
    fall, rise = own[_BRIGHTEST] - luminance, luminance - own[_DARKEST]
    falls = way >= 0 and fall >= _LEAST_CHANGE and luminance < _DARKER_UNDER
    if falls and (fall >= gradual or _steps(-1, luminance, earlier, linear)):
        own[_DARKEST] = luminance
        return -1
    rises = way <= 0 and rise >= _LEAST_CHANGE and own[_DARKEST] < _DARKER_UNDER
    if rises and (rise >= gradual or _steps(1, luminance, earlier, linear)):
        own[_BRIGHTEST] = luminance
        return 1
    if way >= 0 and luminance > own[_BRIGHTEST]:
        own[_BRIGHTEST] = luminance
        return 1 if way else 0
    if way <= 0 and luminance < own[_DARKEST]:
        own[_DARKEST] = luminance
        return -1 if way else 0
    return 0


@step
def _jumps(u: np.float32, v: np.float32, is_red: bool, old: np.uint32, linear: Floats) -> bool:
    _, old_u, old_v, was_red = _colour(old, linear)
    return bool(was_red != is_red and _apart(u, v, old_u, old_v) > _LEAST_SHIFT_SQUARED)


@step
def _red_move(
    own: Floats,
    way: int,
    u: np.float32,
    v: np.float32,
    is_red: bool,
    gradual: np.float32,
    earlier: Earlier,
    linear: Floats,
) -> int:
    """Colours lie in a plane, so the frame before may be further off than the extreme that is kept."""
    has_been_red = way >= 0 and own[_REDDEST_U] != _NO_RED
    if (has_been_red and not is_red) or (way <= 0 and is_red):
        other, here = (_FARTHEST_U, _REDDEST_U) if is_red else (_REDDEST_U, _FARTHEST_U)
        if (
            _apart(u, v, own[other], own[other + 1]) > gradual
            or _jumps(u, v, is_red, earlier[0], linear)
            or (earlier[1] != earlier[0] and _jumps(u, v, is_red, earlier[1], linear))
        ):
            own[here], own[here + 1] = u, v
            return 1 if is_red else -1
    off_red = _apart(u, v, _RED_U, _RED_V)
    if way >= 0 and is_red and off_red < _apart(own[_REDDEST_U], own[_REDDEST_V], _RED_U, _RED_V):
        own[_REDDEST_U], own[_REDDEST_V] = u, v
        return 1 if way else 0
    if way <= 0 and off_red > _apart(own[_FARTHEST_U], own[_FARTHEST_V], _RED_U, _RED_V):
        own[_FARTHEST_U], own[_FARTHEST_V] = u, v
        return -1 if way else 0
    return 0


@step
def _turned(times: NDArray[np.int32], move: int, now: int) -> int:
    """Note a transition, and return the pixel's new way."""
    taken = now - times[0]
    for index in range(TOO_MANY - 2):
        times[index] = times[index + 1]
    times[TOO_MANY - 2] = now
    return 2 * move if taken < SECOND_MS else move


@kernel
def _follow(
    pixels: Words,
    linear: Floats,
    recent: Words,
    gradual: tuple[np.float32, np.float32],
    shown: Words,
    extremes: Floats,
    ways: NDArray[np.int8],
    times: NDArray[np.int32],
    every: Cells,
    too_often: Cells,
    shift: int,
    now: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> bool:
    found = False
    for y in range(top, bottom):
        new, old = pixels[y, left:right], shown[y, left:right]
        differences = np.uint32(0)
        for index in range(len(new)):
            differences = np.uint32(differences | (new[index] ^ old[index]))
        for index in range(len(new) if differences else 0):
            pixel, before = new[index], old[index]
            if pixel == before:
                continue
            x = np.uint64(left + index)
            earlier = before, recent[y, x]
            old[index] = pixel
            own, way = extremes[y, x], ways[y, x]
            luminance, u, v, is_red = _colour(pixel, linear)
            lighter = _luminance_move(own, way[LUMINANCE], luminance, gradual[LUMINANCE], earlier, linear)
            redder = _red_move(own, way[RED], u, v, is_red, gradual[RED], earlier, linear)
            for kind in range(2):
                move = redder if kind == RED else lighter
                if move:
                    if move * way[kind] <= 0:
                        way[kind] = _turned(times[kind, y, x], move, now)
                    if now - times[kind, y, x, TOO_MANY - 2] < _LONGEST_MS:
                        cell = kind, y >> shift, (left + index) >> shift
                        every[cell] += move
                        too_often[cell] += move if way[kind] == 2 * move else 0
                        found = True
    return found
