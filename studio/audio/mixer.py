"""Cues to samples. Each sample depends on its own time alone, so any split into blocks sounds the same."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from studio.audio.cue import SoundCue
from studio.audio.samples import SAMPLE, Samples, sample_step, silence
from studio.base.time import MS, NEVER, Ticks

DECLICK: Ticks = 5 * MS
"""The shortest fade after a stop."""

KNEE = 0.9
"""The mix is untouched up to this level, and bends towards 1 above it."""


def mix(
    cues: Sequence[SoundCue],
    samples_of: Callable[[str], Samples],
    start: Ticks,
    count: int,
    speed: float = 1.0,
) -> Samples:
    """`count` samples from `start`, `sample_step(speed)` apart: pitch follows speed, as on a tape."""
    step = sample_step(speed)
    end = start + count * step
    mixed = silence(count)
    loaded: dict[str, Samples] = {}
    for cue in cues:
        if cue.start >= end or cue.stop <= cue.start:
            continue
        over = cue.stop + (cue.fade_out if cue.fade_out > DECLICK else DECLICK)
        if over <= start:
            continue
        if (sound := loaded.get(cue.key)) is None:
            sound = loaded[cue.key] = samples_of(cue.key)
        if not cue.loop:
            over = min(over, cue.start + len(sound) * SAMPLE)
        if over <= start or not len(sound):
            continue
        first = max(0, -((start - cue.start) // step))
        last = min(count, -((start - over) // step))
        ages = start - cue.start + step * np.arange(first, last, dtype=np.int64)
        mixed[first:last] += _read(sound, ages, cue.loop, step) * _envelope(cue, ages)
    return _soften(mixed)


def _read(sound: Samples, ages: NDArray[np.int64], loop: bool, step: Ticks) -> Samples:
    index, remainder = np.divmod(ages, SAMPLE)
    here: Samples = sound[index % len(sound)]
    if step == SAMPLE:
        # Moving a sound by under one sample cannot be heard, but interpolating it would dull it.
        return here
    following = sound[(index + 1) % len(sound) if loop else np.minimum(index + 1, len(sound) - 1)]
    here += (following - here) * (remainder / SAMPLE).astype(np.float32)[:, None]
    return here


def _envelope(cue: SoundCue, ages: NDArray[np.int64]) -> NDArray[np.float32]:
    since_stop = ages - float(cue.stop - cue.start)
    level: NDArray[np.float64] = cue.gain * np.clip(1 - since_stop / max(cue.fade_out, DECLICK), 0, 1)
    if cue.muted != NEVER:
        level *= np.clip(1 - (ages - float(cue.muted - cue.start)) / DECLICK, 0, 1)
    if cue.fade_in > 0:
        level *= np.minimum(ages / cue.fade_in, 1)
    return level.astype(np.float32)[:, None]


def _soften(mixed: Samples) -> Samples:
    loud = np.abs(mixed) > KNEE
    peaks = mixed[loud].astype(np.float64)
    room = 1 - KNEE
    mixed[loud] = np.copysign(KNEE + room * np.tanh((np.abs(peaks) - KNEE) / room), peaks)
    return mixed
