"""Searching a track for a known sound, through compression, a change of volume, and other sounds."""

from typing import NamedTuple

import numpy as np

from studio.build_comparison.thumbnails import Floats
from studio.build_comparison.track import TRACK_RATE

OPENING = 0.25
"""How much of a sound is searched for. A game may cut off the rest."""
_LEAD = TRACK_RATE // 2
_ECHO, _SHORT = 2 * TRACK_RATE, 2**15
_BANDS = 256
_LEAST_LIKENESS, _AS_GOOD, _REPEATS = 0.1, 0.93, 0.75
_MOST_A_SECOND = 40
_CLOSEST = TRACK_RATE // 80


class Hearing(NamedTuple):
    time: float
    likeness: float
    """The correlation with the track, from 0 to 1."""
    level: float
    is_vague: bool
    """It repeats itself, and may have begun a repeat earlier."""


class Listener:
    def __init__(self, track: Floats, start: float) -> None:
        """`start` is the time of the track's first sample."""
        self._start, self._count = start - _LEAD / TRACK_RATE, len(track) + 2 * _LEAD
        self._size = 1 << self._count.bit_length()
        spectrum = np.fft.rfft(np.pad(track, _LEAD), self._size)
        # Evened out, so that a hum or a held chord does not drown the clicks that mark a start.
        power = (abs(spectrum[:-1]) ** 2).reshape(_BANDS, -1).mean(axis=1)
        gains = (power / (power.mean() + 1e-12) + 1 / 300) ** -0.5
        evening, self._short_evening = (
            np.interp(np.linspace(-0.5, _BANDS - 0.5, size // 2 + 1), np.arange(_BANDS), gains).astype(
                np.float32
            )
            for size in (self._size, _SHORT)
        )
        evened = np.fft.irfft(spectrum * evening)[: self._count]
        self._energy = np.append(0, np.cumsum(evened**2, dtype=np.float64))
        self._spectrum = spectrum * evening**2

    def hearings(self, sound: Floats) -> list[Hearing]:
        """In order of time."""
        loud = np.flatnonzero(abs(sound) > abs(sound).max(initial=0) / 20)
        if not len(loud):
            return []
        quiet = int(loud[0])
        opening = sound[quiet : min(quiet + round(OPENING * TRACK_RATE), loud[-1] + 1)]
        width = len(opening)
        fits = np.fft.irfft(self._spectrum * np.fft.rfft(opening, self._size).conj())[: self._count - width]
        # What a true start adds to the fits around it, by being like its own later parts.
        wanted, whole = (
            np.fft.rfft(each, _SHORT) * self._short_evening
            for each in (opening, sound[quiet : quiet + _ECHO])
        )
        echo = np.roll(np.fft.irfft(whole * wanted.conj()), width)[: 2 * width + min(len(sound), _ECHO)]
        repeats = np.flatnonzero(abs(echo[width + 2 * _CLOSEST :]) >= _REPEATS * echo[width]) + 2 * _CLOSEST
        own = float(np.sum(np.fft.irfft(wanted) ** 2))
        energy = (self._energy[width:] - self._energy[:-width])[: len(fits)]
        scales = (own * (energy + energy.max() / 1e4 + 1e-12)).astype(np.float32) ** -0.5
        likenesses, found = abs(fits) * scales, []
        for _ in range(self._count * _MOST_A_SECOND // TRACK_RATE):
            if likenesses[at := int(likenesses.argmax())] < _LEAST_LIKENESS:
                break
            # A sound that repeats itself fits as well at each repeat.
            first = max(at - _LEAD, 0)
            first += int((likenesses[first : at + 1] >= _AS_GOOD * likenesses[at]).argmax())
            at = first + int(likenesses[first : first + 2 * _CLOSEST].argmax())
            level = float(fits[at] / echo[width])
            likeness, earlier = float(likenesses[at]), likenesses[np.maximum(at - repeats, 0)]
            is_vague = bool(earlier.max(initial=0) >= _REPEATS * likeness)
            found.append(Hearing(self._start + (at - quiet) / TRACK_RATE, likeness, abs(level), is_vague))
            near = slice(max(at - width, 0), min(at - width + len(echo), len(fits)))
            fits[near] -= level * echo[near.start - at + width : near.stop - at + width]
            scales[max(at - _CLOSEST, 0) : at + _CLOSEST] = 0
            likenesses[near] = np.minimum(likenesses[near], abs(fits[near]) * scales[near])
        return sorted(found)
