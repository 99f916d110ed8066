"""Frames in, hazards out. Importing this loads numba."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Pixels
from studio.base.time import MS, Ticks
from studio.capture.frames import RenderedFrame
from studio.flashes.hazard import Hazard, Kind
from studio.flashes.standards import GRADUAL, MOST_OF_A_FIELD, Standard, field_of
from studio.flashes.transitions import TOO_MANY, Transitions
from studio.flashes.unison import Change, Unison

Frames: TypeAlias = Iterable[tuple[Ticks, RenderedFrame]]
"""In order, each with the time at which it appears. All have one size."""

_CELLS_IN_A_FIELD = 85
"""Within a cell, opposite changes cancel: WCAG excuses fine, balanced patterns of 0.1°, such as noise."""
_BLOCKS_IN_A_FIELD = 5.3
_ROUGH_CELLS_IN_A_FIELD, _SAMPLES_IN_A_FIELD = 48, 64
_OFF_STEP = 0.618
"""Added to the whole pixels between samples, so that no fine pattern keeps step with them."""
_ROUGH_AREA = 0.75
"""Of the area allowed, for a rough look: a small copy has lost the edges of what flashes."""
_STRAY_CELLS = 3
"""Something that moves elsewhere leaves a few that happen to keep time, which must not stretch the box."""
_STILL_SIDE, _MOST_STILLS = 960, 48


def hazards_in(
    frames: Frames, size: tuple[int, int], standard: Standard, rough: bool = False
) -> list[Hazard]:
    """In order of time. `size` is the picture's, of which the frames may be smaller copies.

    A `rough` look is quicker, and finds more than there is.
    """
    detector = None
    for time, frame in frames:
        detector = detector or _Detector(time, frame.pixels, size, standard, rough)
        detector.see(time, frame)
    return detector.hazards() if detector else []


def sampled(frames: Frames, size: tuple[int, int]) -> Frames:
    """Some of each frame's pixels, for a rough look. Unlike a mean, they keep a fine pattern's contrast."""
    chosen = None
    for time, frame in frames:
        if chosen is None:
            height, width = frame.pixels.shape[:2]
            stride = max(max(field_of("wcag", size)) * width / size[0] // _SAMPLES_IN_A_FIELD + _OFF_STEP, 1)
            rows, columns = (np.arange(0, side, stride).astype(np.intp) for side in (height, width))
            chosen = np.minimum(rows, height - 1)[:, None] * width + np.minimum(columns, width - 1)
        words = frame.pixels.view(np.uint32).ravel().take(chosen)
        yield time, RenderedFrame(words[..., None].view(np.uint8), (0, 0, chosen.shape[1], len(chosen)))


@dataclass
class _Spell:
    """A hazard that may go on."""

    kind: Kind
    start_ms: int
    end_ms: int
    area: NDArray[np.bool_]
    still: Pixels | None
    pixels: int = 0
    paces_ms: list[int] = field(default_factory=list)


class _Detector:
    def __init__(
        self, start: Ticks, first: Pixels, size: tuple[int, int], standard: Standard, rough: bool
    ) -> None:
        height, width = first.shape[:2]
        self._start, self._size, self._standard = start, size, standard
        scale = width / size[0]
        fine = max(field_of("wcag", size)) * scale / (_ROUGH_CELLS_IN_A_FIELD if rough else _CELLS_IN_A_FIELD)
        cell = 2 ** min(max(round(math.log2(fine)), 0), 3)
        self._cell = cell / scale
        across, down = (side * scale for side in field_of(standard, size))
        self._field_pixels = across * down
        # Enough cells to hold the field, wherever among them it lies.
        cells = math.ceil((across - 1) / cell) + 1, math.ceil((down - 1) / cell) + 1
        most = self._field_pixels * MOST_OF_A_FIELD * (_ROUGH_AREA if rough else 1)
        block = max(round(max(field_of("wcag", size)) / self._cell / _BLOCKS_IN_A_FIELD), 1)
        self._transitions = Transitions((width, height), cell, GRADUAL[standard])
        self._unisons = {kind: Unison(cells, most, block) for kind in get_args(Kind)}
        self._spells: list[_Spell] = []
        self._latest: dict[Kind, _Spell] = {}

    def see(self, time: Ticks, frame: RenderedFrame) -> None:
        ms = -((self._start - time) // MS)  # Rounded up, so that it still lies within this frame.
        if moves := self._transitions.follow(frame, ms):
            for (kind, unison), every, too_often in zip(self._unisons.items(), *moves, strict=True):
                for first in unison.flashing(ms, every, too_often):
                    self._note(kind, first, ms, frame.pixels)

    def hazards(self) -> list[Hazard]:
        return [self._hazard(spell) for spell in sorted(self._spells, key=lambda spell: spell.start_ms)]

    def _note(self, kind: Kind, first: Change, ms: int, pixels: Pixels) -> None:
        spell = self._latest.get(kind)
        if spell is None or spell.end_ms < first.ms:
            stride = math.ceil(max(pixels.shape) / _STILL_SIDE)
            still = pixels[::stride, ::stride].copy() if len(self._spells) < _MOST_STILLS else None
            spell = self._latest[kind] = _Spell(kind, first.ms, ms, first.cells > 0, still)
            self._spells.append(spell)
        spell.end_ms, spell.pixels = ms, max(spell.pixels, first.pixels)
        spell.area |= first.cells > 0
        spell.paces_ms.append(ms - first.ms)

    def _hazard(self, spell: _Spell) -> Hazard:
        edges = []
        for axis, side in enumerate(self._size):
            counts = spell.area.sum(axis)
            lines = np.flatnonzero(counts >= min(counts.max(), _STRAY_CELLS + 1))
            edges.append([min(round(int(line) * self._cell), side) for line in (lines[0], lines[-1] + 1)])
        (left, right), (top, bottom) = edges
        # Part of the way through a gradual change, the flashes seem quicker than they are.
        pace_ms = sorted(spell.paces_ms)[len(spell.paces_ms) * 3 // 4]
        return Hazard(
            self._standard,
            spell.kind,
            self._start + spell.start_ms * MS,
            self._start + spell.end_ms * MS,
            math.ceil(TOO_MANY // 2 * 10_000 / pace_ms) / 10,
            min(spell.pixels / self._field_pixels, 1),
            self._size,
            spell.area,
            (left, top, right - left, bottom - top),
            spell.still,
        )
