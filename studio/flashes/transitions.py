"""Follows each pixel's changes of luminance and of redness. Importing this loads numba.

A transition is a change large enough to be half a flash, against the direction of the one before it. It is
measured from the last peak or valley, over any number of frames.

Rows are taken in runs. One that has not changed is passed over, and in the others vector instructions pick
out the few pixels that may be making a transition. The kernels are in one file, as numba's cache needs.
"""

from collections import deque
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.capture.frames import RenderedFrame
from studio.flashes.standards import QUICK_MS, Gradual
from studio.particles.raster.compiling import kernel, step

Floats: TypeAlias = NDArray[np.float32]
Words: TypeAlias = NDArray[np.uint32]
Numbers: TypeAlias = NDArray[np.int32]
Cells: TypeAlias = NDArray[np.signedinteger]
Earlier: TypeAlias = tuple[np.uint32, np.uint32]
"""A pixel in the frame before, and as long ago as a quick change may take."""

LUMINANCE, RED = 0, 1
TOO_MANY = 7
"""Transitions in a second: one more than three flashes have."""
SECOND_MS = 998
"""Files round their times to milliseconds, and a frame a whole second on must stay outside the second."""

_WHITE = 2**24
_LEAST_CHANGE, _DARKER_UNDER = np.int32(0.1 * _WHITE), np.int32(0.8 * _WHITE)
_SATURATED = np.float32(0.8)
_LEAST_SHIFT_SQUARED = np.float32(0.2**2)
_BLACK = np.float32(0.01)
"""Less light than this has no colour to speak of: a codec's noise in the dark would be saturated red."""
_LONGEST_MS = np.int32(167)
"""A transition of a flash that comes three times a second is over by then."""
_LONG_AGO = 2 * SECOND_MS
_RUN = 64

_CODES = np.arange(256) / 255
_LINEAR = np.where(_CODES <= 0.04045, _CODES / 12.92, ((_CODES + 0.055) / 1.055) ** 2.4).astype(np.float32)
# What sRGB's red, green and blue each add to CIE X, to Y, and to X + 15Y + 3Z.
_X = tuple(map(np.float32, (0.4124, 0.3576, 0.1805)))
_Y = tuple(map(np.float32, (0.2126, 0.7152, 0.0722)))
_SUM = tuple(map(np.float32, (3.6593, 11.4432, 4.1150)))
_WHITE_U, _WHITE_V = np.float32(0.1978), np.float32(0.4683)
_RED_U, _RED_V = np.float32(0.4508), np.float32(0.5229)
_NO_RED = np.float32(-1)
_REDDEST, _FARTHEST = 0, 2


def _shares() -> NDArray[np.int64]:
    """What each code of red, green and blue adds to a sum with two halves.

    The low one is the luminance. The high one is above 0 for a saturated red, and for little else.
    """
    light = _LINEAR.astype(float) * _WHITE
    redness = np.array([np.where(_LINEAR < _BLACK * _SATURATED, -1, light * 1.001), -4 * light, -4 * light])
    return np.asarray((redness.astype(np.int64) << 32) + np.rint(np.outer(_Y, light)).astype(np.int64))


_SHARES = _shares()


class Moves(NamedTuple):
    """By kind and cell: how many more pixels are getting brighter, or redder, than the opposite."""

    every: Cells
    too_often: Cells
    """Of the pixels that have made too many transitions in the last second."""


class _Pixels(NamedTuple):
    """What is known of each."""

    shown: Words
    darkest: Numbers
    brightest: Numbers
    colours: Floats
    """The u′ and v′ of the reddest, and of the farthest from red. All four are since its last transition."""
    watched: Cells
    """Whether it is red, or on its way from red."""
    ways: Cells
    """By kind, of its last transition: 1 to brighter or to red, -1 away, and twice that for one too many."""
    latest: Numbers
    """By kind, the time of that."""
    times: Numbers
    """By kind, those of the few before."""


class _Run(NamedTuple):
    """Working space."""

    luminances: Numbers
    rednesses: Numbers
    doubts: Cells
    moves: Cells


class Transitions:
    def __init__(self, size: tuple[int, int], cell: int, gradual: Gradual | None) -> None:
        """`cell` is the side of the squares that pixels are counted in: 1, 2, 4 or 8."""
        self._size = width, height = size
        self._shift = cell.bit_length() - 1
        self.cells = -(-height // cell), -(-width // cell)
        count = width * height
        self._pixels = _Pixels(
            shown=np.zeros(count, np.uint32),
            darkest=np.zeros(count, np.int32),
            brightest=np.zeros(count, np.int32),
            colours=np.zeros((count, 4), np.float32),
            watched=np.zeros(count, np.int8),
            ways=np.zeros((2, count), np.int8),
            latest=np.zeros((2, count), np.int32),
            times=np.zeros((2, count, TOO_MANY - 2), np.int32),
        )
        self._run = _Run(*np.zeros((2, _RUN), np.int32), *np.zeros((2, _RUN), np.int8))
        self._begun = False
        self._gradual = (
            (np.int32(gradual.luminance * _WHITE), np.float32(gradual.red**2))
            if gradual
            else (_LEAST_CHANGE, _LEAST_SHIFT_SQUARED)
        )
        self._lately: deque[tuple[int, Words]] | None = deque() if gradual else None

    def follow(self, frame: RenderedFrame, ms: int) -> Moves | None:
        """None if no pixel is in a transition."""
        words = np.ascontiguousarray(frame.pixels).view(np.uint32).ravel()
        words.flags.writeable = False  # One type of array, so one compilation.
        recent = self._recent(words, ms)
        if not self._begun:
            _begin(words, self._pixels)
            self._begun = True
            return None
        if frame.changed is None:
            return None
        box = np.clip(frame.changed, 0, self._size * 2).tolist()
        moves, now = Moves(*np.zeros((2, 2, *self.cells), np.int8)), np.int32(ms + _LONG_AGO)
        layout = self._size[0], self._shift, *box
        found = _follow(words, recent, now, self._gradual, self._pixels, self._run, moves, *layout)
        return moves if found else None

    def _recent(self, words: Words, ms: int) -> Words:
        """The earliest frame from which a change to this one is quick. The one before always is."""
        if self._lately is None:
            return self._pixels.shown
        while self._lately and ms - self._lately[0][0] >= QUICK_MS:
            self._lately.popleft()
        recent = self._lately[0][1] if self._lately else self._pixels.shown
        self._lately.append((ms, words.copy()))
        return recent


@step
def _sum_of(word: np.uint32) -> np.int64:
    total: np.int64 = _SHARES[0, (word >> 16) & 255] + _SHARES[1, (word >> 8) & 255] + _SHARES[2, word & 255]
    return total


@step
def _colour(word: np.uint32) -> tuple[np.float32, np.float32, bool]:
    """CIE 1976 u′ and v′, and whether it is a saturated red."""
    r, g, b = _LINEAR[(word >> 16) & 255], _LINEAR[(word >> 8) & 255], _LINEAR[word & 255]
    if r + g + b < _BLACK:
        return _WHITE_U, _WHITE_V, False
    per = np.float32(1) / (_SUM[0] * r + _SUM[1] * g + _SUM[2] * b)
    u = np.float32(4) * (_X[0] * r + _X[1] * g + _X[2] * b) * per
    v = np.float32(9) * (_Y[0] * r + _Y[1] * g + _Y[2] * b) * per
    return u, v, r >= _SATURATED * (r + g + b)


@step
def _apart(u: np.float32, v: np.float32, other_u: np.float32, other_v: np.float32) -> np.float32:
    """The square of the distance."""
    return (u - other_u) * (u - other_u) + (v - other_v) * (v - other_v)


@kernel
def _begin(words: Words, pixels: _Pixels) -> None:
    for at in range(len(words)):
        pixels.shown[at], own = words[at], pixels.colours[at]
        pixels.darkest[at] = pixels.brightest[at] = np.int32(_sum_of(words[at]))
        u, v, is_red = _colour(words[at])
        own[_REDDEST], own[_REDDEST + 1] = (u, v) if is_red else (_NO_RED, _NO_RED)
        own[_FARTHEST], own[_FARTHEST + 1], pixels.watched[at] = u, v, is_red


@step
def _differ(new: Words, old: Words) -> bool:
    differences = np.uint32(0)
    for index in range(len(new)):
        differences = np.uint32(differences | (new[index] ^ old[index]))
    return bool(differences)


@step
def _sift(new: Words, start: int, now: np.int32, pixels: _Pixels, run: _Run) -> tuple[int, int]:
    """Move the extremes, and fill in the run. Returns whether it has any doubts, and any moves.

    A doubt is 1 for what may be a transition of luminance, plus 2 for one of red.
    """
    luminances, rednesses, doubts, moves = run
    for index in range(len(new)):
        total = _sum_of(new[index])
        luminances[index], rednesses[index] = np.int32(total), np.int32(total >> 32)
    darkest, brightest, old = pixels.darkest[start:], pixels.brightest[start:], pixels.shown[start:]
    ways, latest, watched = (
        pixels.ways[LUMINANCE][start:],
        pixels.latest[LUMINANCE][start:],
        pixels.watched[start:],
    )
    any_doubt = any_move = np.int8(0)
    # Loops that write to one array each, and sums cut to size, let the compiler use vector instructions.
    for index in range(len(new)):
        luminance, low, high, way = luminances[index], darkest[index], brightest[index], ways[index]
        falls = (way >= 0) & (np.int32(high - luminance) >= _LEAST_CHANGE) & (luminance < _DARKER_UNDER)
        rises = (way <= 0) & (np.int32(luminance - low) >= _LEAST_CHANGE) & (low < _DARKER_UNDER)
        doubts[index] = falls | rises
    for index in range(len(new)):
        reddens = (new[index] != old[index]) & ((rednesses[index] > 0) | (watched[index] != 0))
        doubts[index] = doubt = np.int8(doubts[index] + 2 * np.int8(reddens))
        any_doubt = np.int8(any_doubt | doubt)
    for index in range(len(new)):
        luminance, way = luminances[index], ways[index]
        further = ((way > 0) & (luminance > brightest[index])) | ((way < 0) & (luminance < darkest[index]))
        moves[index] = move = np.int8(way * np.int8(further & (np.int32(now - latest[index]) < _LONGEST_MS)))
        any_move = np.int8(any_move | move)
    for index in range(len(new)):
        darkest[index] = min(darkest[index], luminances[index])
        brightest[index] = max(brightest[index], luminances[index])
    return int(any_doubt), int(any_move)


@step
def _turn(pixels: _Pixels, kind: int, at: np.uint64, move: int, now: np.int32) -> None:
    times = pixels.times[kind, at]
    pixels.ways[kind, at] = 2 * move if now - times[0] < SECOND_MS else move
    for index in range(TOO_MANY - 3):
        times[index] = times[index + 1]
    times[TOO_MANY - 3], pixels.latest[kind, at] = pixels.latest[kind, at], now


@step
def _turns_in_luminance(
    pixels: _Pixels, at: np.uint64, luminance: np.int32, gradual: np.int32, earlier: Earlier, now: np.int32
) -> bool:
    """For a pixel that has come far enough from an extreme."""
    fall, rise, way = (
        pixels.brightest[at] - luminance,
        luminance - pixels.darkest[at],
        pixels.ways[LUMINANCE, at],
    )
    move = -1 if way > 0 or (way == 0 and fall > rise) else 1
    if (rise if move > 0 else fall) < gradual:
        steps = luminance - np.int32(_sum_of(earlier[0])), luminance - np.int32(_sum_of(earlier[1]))
        if max(move * steps[0], move * steps[1]) < _LEAST_CHANGE:
            return False
    pixels.darkest[at] = pixels.brightest[at] = luminance
    _turn(pixels, LUMINANCE, at, move, now)
    return True


@step
def _jumps(u: np.float32, v: np.float32, is_red: bool, old: np.uint32) -> bool:
    old_u, old_v, was_red = _colour(old)
    return bool(was_red != is_red and _apart(u, v, old_u, old_v) > _LEAST_SHIFT_SQUARED)


@step
def _moves_in_red(
    pixels: _Pixels, at: np.uint64, word: np.uint32, gradual: np.float32, earlier: Earlier, now: np.int32
) -> bool:
    """Colours lie in a plane, so an earlier frame may be further off than the extreme that is kept."""
    own, way, (u, v, is_red) = pixels.colours[at], pixels.ways[RED, at], _colour(word)
    has_been_red, goes_on = way >= 0 and own[_REDDEST] != _NO_RED, now - pixels.latest[RED, at] < _LONGEST_MS
    pixels.watched[at] = is_red or has_been_red or goes_on
    if way <= 0 if is_red else has_been_red:
        other, here = (_FARTHEST, _REDDEST) if is_red else (_REDDEST, _FARTHEST)
        if (
            _apart(u, v, own[other], own[other + 1]) > gradual
            or _jumps(u, v, is_red, earlier[0])
            or (earlier[1] != earlier[0] and _jumps(u, v, is_red, earlier[1]))
        ):
            own[here], own[here + 1] = u, v
            _turn(pixels, RED, at, 1 if is_red else -1, now)
            return True
    off_red = _apart(u, v, _RED_U, _RED_V)
    if way >= 0 and is_red and off_red < _apart(own[_REDDEST], own[_REDDEST + 1], _RED_U, _RED_V):
        own[_REDDEST], own[_REDDEST + 1] = u, v
        return bool(goes_on)
    if way <= 0 and off_red > _apart(own[_FARTHEST], own[_FARTHEST + 1], _RED_U, _RED_V):
        own[_FARTHEST], own[_FARTHEST + 1] = u, v
        return bool(goes_on)
    return False


@step
def _count(moves: Moves, kind: int, row: int, column: np.uint64, way: np.int8) -> None:
    too_often = np.int8(way > 1) - np.int8(way < -1)
    moves.every[kind, row, column] += way - too_often
    moves.too_often[kind, row, column] += too_often


@kernel
def _follow(
    words: Words,
    recent: Words,
    now: np.int32,
    gradual: tuple[np.int32, np.float32],
    pixels: _Pixels,
    run: _Run,
    moves: Moves,
    width: int,
    shift: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> bool:
    found = False
    for y in range(top, bottom):
        for x in range(left, right, _RUN):
            start, row = y * width + x, y >> shift
            new, old = words[start : start + min(_RUN, right - x)], pixels.shown[start:]
            if not _differ(new, old):
                continue
            any_doubt, any_move = _sift(new, start, now, pixels, run)
            for index in range(len(new) if any_doubt else 0):
                doubt, at = run.doubts[index], np.uint64(start + index)
                if doubt:
                    earlier = old[index], recent[at]
                    if doubt & 1 and _turns_in_luminance(
                        pixels, at, run.luminances[index], gradual[0], earlier, now
                    ):
                        run.moves[index], any_move = pixels.ways[LUMINANCE, at], 1
                    if doubt & 2 and _moves_in_red(pixels, at, new[index], gradual[1], earlier, now):
                        _count(moves, RED, row, np.uint64((x + index) >> shift), pixels.ways[RED, at])
                        found = True
            for index in range(len(new) if any_move else 0):
                _count(moves, LUMINANCE, row, np.uint64((x + index) >> shift), run.moves[index])
            for index in range(len(new)):
                old[index] = new[index]
            found |= any_move != 0
    return found
