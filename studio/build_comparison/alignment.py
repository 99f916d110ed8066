"""Which frame of the reference each moment of a recording shows: the cheapest path through all their pairs.

The path keeps pace with the recording for nothing, and pays to wait or to jump ahead. So it crosses a still
stretch at the reference's own speed, unless what follows says otherwise.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from studio.build_comparison.expected import MARGIN, RATE, Expected
from studio.build_comparison.locating import Place
from studio.build_comparison.screen_recording import ScreenRecording
from studio.build_comparison.thumbnails import Floats, Indexes, Seconds, Thumbnails, size_of, spread, thinned

_STEP = 1 / 30
_MOST_PIXELS, _CHANGING = 768, 16
_NOISE, _UNLIKE = 8, 39
"""A difference in level counts from the first, and no more beyond the second, as under a coin."""
_BLOCK = 8
"""This many differences add up within a byte."""
_JUMP, _WAIT, _CHANGE, _STRANGENESS = 1.1, 0.02, 0.25, 0.45
"""What the path pays for a frame passed over, a frame waited, a change of pace, and a frame unlike all."""
_HAZE = 0.2
"""Where the best frame differs much, another that differs this much more is hardly worse."""
_EVENT = 24
"""A pixel that changes by less may be a recorder's noise."""


@dataclass(frozen=True, eq=False)
class Alignment:
    times: Seconds
    """Of the recording's samples that show the reference."""
    frames: Indexes
    """The reference's, for each. They never go back, and reach `MARGIN` beyond its ends."""
    seen: Thumbnails
    """The samples themselves."""
    padded: Thumbnails
    """The reference's frames."""

    @property
    def reference(self) -> Thumbnails:
        return self.padded[MARGIN:-MARGIN]

    @property
    def lags(self) -> Seconds:
        """Where the reference would begin, judging by each sample alone."""
        return self.times - self.frames / RATE

    def between(self, first: int, last: int) -> slice:
        """The samples that show frames from `first` until before `last`."""
        return slice(*np.searchsorted(self.frames, (first, last)))

    def time_of(self, frame: float) -> float:
        """When the path reaches a frame. Beyond its ends, it goes on at the reference's speed."""
        after = min(int(np.searchsorted(self.frames, frame)), len(self.frames) - 1)
        time = float(self.lags[after] + frame / RATE)
        return max(time, float(self.times[after - 1])) if after else time

    def first_motion(self, first: int = 0, last: int | None = None) -> int | None:
        """The first of those frames of the reference in which something has plainly moved."""
        start = self.reference[min(first, len(self.reference) - 1)].astype(np.int16)
        changes = ((abs(frame - start) > _EVENT).sum() for frame in self.reference[first:last])
        return next((first + frame for frame, count in enumerate(changes) if count >= _BLOCK), None)

    def unlikeness(self, disturbed: NDArray[np.bool_]) -> float:
        """The share of the changing pixels that mostly differ, in frames that are not `disturbed`."""
        changing, frames = spread(self.padded) > _EVENT, self.frames + MARGIN
        within = (self.frames >= 0) & (self.frames < len(self.reference))
        samples = thinned(np.flatnonzero(within & ~disturbed[frames]), 200)
        if not (changing.any() and len(samples)):
            return 0
        ours, theirs = self.seen[samples][:, changing], self.padded[frames[samples]][:, changing]
        shares = (abs(ours.astype(np.int16) - theirs) > _UNLIKE).any(axis=-1).mean(axis=1)
        return float(np.percentile(shares, 35))

    def stalled(self) -> float:
        """The share of the samples that repeat the one before, though the reference moves there."""
        samples = thinned(np.flatnonzero(self.frames[1:] >= 0) + 1, 300)
        frames = self.frames[samples] + MARGIN

        def moved(one: Thumbnails, other: Thumbnails, least: int) -> NDArray[np.bool_]:
            return np.asarray((abs(one.astype(np.int16) - other) > least).sum(axis=(1, 2, 3)) >= _BLOCK)

        due = moved(self.padded[frames], self.padded[frames - 2], _NOISE)
        shown = moved(self.seen[samples], self.seen[samples - 1], _NOISE // 2)
        return float((due & ~shown).sum() / max(due.sum(), 10))

    def agreement(self, samples: slice) -> float | None:
        """The correlation of what changes in the two, from -1 to 1. None if the reference is still."""
        shown = self.padded[self.frames[samples] + MARGIN]
        if len(shown) < 2 or (changing := spread(shown) > _EVENT).sum() < 2:
            return None
        theirs, ours = (each[:, changing].astype(np.float32) for each in (shown, self.seen[samples]))
        theirs, ours = theirs - theirs.mean(axis=0), ours - ours.mean(axis=0)
        return float((theirs * ours).sum() / (np.linalg.norm(theirs) * np.linalg.norm(ours) + 1))


def align(
    expected: Expected, recording: ScreenRecording, place: Place, progress: Callable[[float], None]
) -> Alignment | None:
    changing = thinned(np.flatnonzero(spread(expected.coarse) > _CHANGING), _MOST_PIXELS)
    if len(changing) < _BLOCK:
        return None
    changing = changing[len(changing) % _BLOCK :]
    samples = recording.every(_STEP)
    seen = place.corrected(recording.cropped(samples, place.box, size_of(expected.coarse)))
    reference, ours = (
        each.reshape(len(each), -1, 3)[:, changing].reshape(len(each), -1) for each in (expected.coarse, seen)
    )
    differing = _Differing(reference)

    def differences(sample: int) -> Floats:
        progress(sample / len(samples))
        return differing.from_(ours[sample])

    first, frames = _cheapest_path(differences, recording.times[samples], len(reference))
    if len(frames) < 2:
        return None
    shown = slice(first, first + len(frames))
    return Alignment(recording.times[samples[shown]], frames - MARGIN, seen[shown], expected.coarse)


class _Differing:
    """How much of a picture differs from each of many, from 0 to 1."""

    def __init__(self, rows: NDArray[np.uint8]) -> None:
        is_new = np.append(True, (rows[1:] != rows[:-1]).any(axis=1))
        self._same_as = is_new.cumsum() - 1
        self._rows = rows[is_new]
        self._low, self._high = (np.full((64, rows.shape[1]), each, np.uint8) for each in (_NOISE, _UNLIKE))

    def from_(self, row: NDArray[np.uint8]) -> Floats:
        sums = np.empty(len(self._rows), np.float32)
        # In runs that stay in the processor's cache.
        for first in range(0, len(sums), len(self._low)):
            rows = self._rows[first : first + len(self._low)]
            apart = np.maximum(rows, row)
            apart -= np.minimum(rows, row)
            np.minimum(apart, self._high[: len(rows)], out=apart)
            np.maximum(apart, self._low[: len(rows)], out=apart)
            apart -= self._low[: len(rows)]
            blocks = apart.reshape(len(rows), _BLOCK, -1).sum(axis=1, dtype=np.uint8)
            sums[first : first + len(rows)] = blocks.sum(axis=1, dtype=np.uint32)
        sums /= len(row) * (_UNLIKE - _NOISE)
        shares: Floats = sums[self._same_as]
        return shares


def _cheapest_path(differences: Callable[[int], Floats], times: Seconds, count: int) -> tuple[int, Indexes]:
    """The first sample on it, and the frames from there on. It may begin and end anywhere, at a price."""
    frames = np.arange(count)
    paces = np.diff(np.round(times * RATE), prepend=np.round(times[0] * RATE) - 2).astype(int).clip(1, count)
    came_from = np.empty((len(times), count), np.int16)
    totals, best = np.full(count, np.inf), (_JUMP * count, -1, 0)
    for sample, pace in enumerate(paces):
        apart = differences(sample)
        least = float(apart.min())
        strange = _STRANGENESS * least**0.5
        options, origins = np.full((pace + 3, count), np.inf), np.full((pace + 3, count), -1)
        for row, step in enumerate(range(pace, -1, -1)):
            price = strange * step + (_CHANGE + _WAIT * (pace - step) if step < pace else 0) * (step > 0)
            options[row, step:] = totals[: count - step] + price + _WAIT * pace * (step == 0)
            origins[row, step:] = frames[: count - step]
        behind = np.minimum.accumulate(leveled := totals - _JUMP * frames)
        options[-2, pace:] = (behind + _JUMP * frames)[: count - pace] + strange * pace + _CHANGE
        origins[-2, pace:] = np.maximum.accumulate(np.where(leveled == behind, frames, 0))[: count - pace]
        options[-1] = _JUMP * np.maximum(frames - pace + 1, 0) + strange * pace
        chosen = options.argmin(axis=0)
        came_from[sample] = origins[chosen, frames]
        totals = options[chosen, frames] + np.log1p((apart - least) / (0.001 + _HAZE * least)) * pace / 2
        endings = totals + _JUMP * np.maximum(count - pace - frames, 0)
        best = min(best, (float(endings.min()), sample, int(endings.argmin())))
    _, sample, frame = best
    path = []
    while sample >= 0 and frame >= 0:
        path.append(frame)
        sample, frame = sample - 1, int(came_from[sample, frame])
    return sample + 1, np.array(path[::-1], np.intp)
