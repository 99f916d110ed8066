"""Timing the moment at which something new begins to show: a cut, or motion in a part that was still.

Whatever moves on through that moment is left out. It may run on a clock of its own, as rays do behind a
count-up, and would then agree at a wrong time.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from studio.build_comparison.expected import MARGIN, RATE, Expected
from studio.build_comparison.locating import Place
from studio.build_comparison.screen_recording import ScreenRecording
from studio.build_comparison.thumbnails import Floats, Indexes, Seconds, size_of, spread, thinned

_BEFORE = 7
_SPANS = {1: 6, 4: 16, 8: 40, 14: 80}
"""The frames that a change is given to show itself, with the fewest pixels that it must reach in them."""
_PROMPT = 4
"""It must begin within this many frames. A build may make a longer wait longer still."""
_VISIBLE, _FAINT, _MOST_PIXELS = 20, 3, 600
_KEPT_CROPS = 1200
_ALIKE, _RIDGE = 0.7, 0.6
_AS_GOOD = 0.02
_TRIAL_STEP = 1 / 180


@dataclass(frozen=True, eq=False)
class Onset:
    pixels: Indexes
    levels: Floats
    """`[frame][colour of a pixel]`, from `_BEFORE` frames ahead of it."""


class Sighting(NamedTuple):
    time: float
    likeness: float


def onsets_at(expected: Expected, frame: int) -> list[Onset]:
    """Those that begin with `frame`, the most sudden first."""
    padded, at = expected.padded, frame + MARGIN
    # Lights that blink are still for a few frames at a time.
    long_before, before, after = (
        3 * _widened(spread(padded[first:last]))
        for first, last in ((at - MARGIN, at), (at - _BEFORE, at), (at, at + _BEFORE))
    )
    stirring = spread(padded[at - 1 : at + _PROMPT]).ravel() > _FAINT
    onsets, taken = [], 0
    for span, unrest in (
        (1, long_before),
        (1, np.minimum(before, after)),
        (4, before),
        (8, before),
        (14, before),
    ):
        pixels = np.flatnonzero(spread(padded[at - 1 : at + span]) > np.maximum(unrest, _VISIBLE))
        if len(pixels) >= max(_SPANS[span], 1.5 * taken) and stirring[pixels].sum() >= _SPANS[1]:
            taken, pixels = len(pixels), thinned(pixels, _MOST_PIXELS)
            frames = padded[at - _BEFORE : at + max(span, 5)]
            levels = frames.reshape(len(frames), -1, 3)[:, pixels].reshape(len(frames), -1)
            onsets.append(Onset(pixels, levels.astype(np.float32)))
    return onsets


def _widened(levels: NDArray[np.uint8], reach: int = 2) -> NDArray[np.int16]:
    padded = np.pad(levels, reach).astype(np.int16)
    for axis in (0, 1):
        padded = sliding_window_view(padded, 2 * reach + 1, axis).max(axis=-1)
    return padded


class Lookout:
    """Looks for onsets in one recording."""

    def __init__(self, expected: Expected, recording: ScreenRecording, place: Place) -> None:
        self._recording, size = recording, size_of(expected.padded)
        self._first = expected.frames[0].reshape(-1, 3).astype(np.int16)
        self._crop = lru_cache(_KEPT_CROPS)(
            lambda frame: recording.cropped(np.array([frame]), place.box, size).reshape(-1, 3)
        )

    def sightings(self, onset: Onset, first: float, last: float) -> list[Sighting]:
        """Each time between those at which it comes, the most alike first."""
        recording, margin = self._recording, max(_SPANS) / RATE
        frames = range(*np.searchsorted(recording.times, (first - margin, last + margin)))
        if len(frames) < 3 or last <= first:
            return []
        levels = np.stack([self._crop(frame)[onset.pixels].ravel() for frame in frames]).astype(np.float32)
        trials, found = np.arange(first, last, _TRIAL_STEP), []
        scores = _likenesses(onset.levels, levels, recording.times[frames.start : frames.stop], trials)
        vaguest = 2 * max(recording.interval, 1.5 / RATE)
        while (best := float(scores.max())) >= _ALIKE:
            ridges = np.cumsum(scores < _RIDGE)
            near = ridges == ridges[scores.argmax()]
            as_good = trials[near & (scores >= best - _AS_GOOD)]
            if as_good[-1] - as_good[0] <= vaguest:
                found.append(Sighting(float(as_good[0] + as_good[-1]) / 2, best))
            scores[near] = 0
        return found

    def cut_to_start(self, first: float, last: float) -> float | None:
        """When another picture altogether gives way to the reference's first, if it does."""
        times = self._recording.times
        frames = np.arange(*np.searchsorted(times, (first, last)))
        apart = np.array([abs(self._crop(frame) - self._first).mean() for frame in frames])
        cuts = frames[1:][(apart[:-1] > _VISIBLE) & (apart[1:] < apart[:-1] / 3)]
        return float(times[cuts[-1] - 1] + times[cuts[-1]]) / 2 if len(cuts) else None


def _likenesses(theirs: Floats, ours: Floats, times: Seconds, trials: Seconds) -> Floats:
    """For each time that the onset might have, the correlation of how the two change around it."""
    theirs, ours = theirs - theirs.mean(axis=0), ours - ours.mean(axis=0)
    own = np.searchsorted(times, trials - _BEFORE / RATE)[:, None] + np.arange(len(theirs) + 1)
    counts = own < len(times)
    own = np.minimum(own, len(times) - 1)
    shown = np.floor((times[own] - trials[:, None]) * RATE).astype(int) + _BEFORE
    counts &= (shown >= 0) & (shown < len(theirs))
    straddles = (counts & (shown < _BEFORE)).any(axis=1) & (counts & (shown >= _BEFORE)).any(axis=1)
    shown, weights = shown.clip(0, len(theirs) - 1), counts.astype(np.float64)

    def covariance(products: Floats, rows: Indexes, columns: Indexes) -> Seconds:
        blocks = products[rows[:, :, None], columns[:, None, :]]
        means = np.einsum("ti,tij,tj->t", weights, blocks, weights) / np.maximum(weights.sum(axis=1), 1)
        summed: Seconds = np.einsum("ti,tii->t", weights, blocks) - means
        return summed

    one = np.maximum(covariance(theirs @ theirs.T, shown, shown), 1)
    other = np.maximum(covariance(ours @ ours.T, own, own), 1)
    correlation = covariance(ours @ theirs.T, own, shown) / np.sqrt(one * other)
    # The middle of a fade has the shape of its start, but is stronger. Blur can make a true one weaker.
    evenness = (2 * np.sqrt(one * other) / (one + other)) ** np.where(other > one, 1, 0.5)
    scores: Floats = (straddles * correlation * evenness).astype(np.float32)
    return scores
