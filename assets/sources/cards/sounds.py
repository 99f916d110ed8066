"""The card game's four sounds."""

import numpy as np

from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import bell, clink, clock, faded, mix, noise, pluck, reverberate, struck


def _snap(decay_s: float, low_hz: float, high_hz: float, seed: int) -> Field:
    return np.asarray(noise(0.1, low_hz, high_hz, seed) * np.exp(-clock(0.1) / decay_s))


def _pat(hz: float) -> Field:
    """Card meeting felt."""
    return struck(hz, 0.012, ((1, 1), (1.6, 0.6), (2.7, 0.4)))


def dealing_cards() -> Field:
    t = clock(0.15)
    bright = noise(0.15, 2800, 8500, 3) * np.exp(-(((t - 0.028) / 0.026) ** 2))
    soft = noise(0.15, 900, 3800, 4) * np.exp(-(((t - 0.062) / 0.038) ** 2))
    events = [
        (0, _snap(0.005, 1200, 7000, 5), 0),
        (0, 0.8 * _pat(260), 0),
        (0, 0.4 * bright, 0.2),
        (0, 0.3 * soft, -0.1),
    ]
    return faded(mix(0.15, events), 0.03)


def card_flip() -> Field:
    events = [
        (0, 0.8 * _snap(0.004, 1800, 8000, 6), 0),
        (0.003, 0.25 * _snap(0.022, 700, 3500, 7), 0),
        (0.034, 0.8 * _snap(0.009, 700, 5000, 8), 0),
        (0.034, 1.2 * _pat(190), 0),
    ]
    return faded(mix(0.12, events), 0.03)


def _coins(count: int, seconds: float, seed: int) -> list[tuple[float, Field, float]]:
    random = np.random.default_rng(seed)
    starts = (np.arange(count) + random.uniform(0.1, 0.9, count)) * seconds / count
    return [
        (start, clink(random.uniform(3100, 5200)) * random.uniform(0.06, 0.16), random.uniform(-0.8, 0.8))
        for start in starts
    ]


def ramp_loop() -> Field:
    """A climb through C major and then G, which leans towards the closing chime."""
    notes = 72, 76, 79, 84, 88, 84, 74, 79, 83, 86, 91, 86
    events = [
        (i / 12, bell(note, 0.11) * (0.55 if i % 3 else 0.75), i % 6 / 6 - 0.4)
        for i, note in enumerate(notes)
    ]
    events += [(i / 4, 0.45 * pluck(note, 0.13), 0) for i, note in enumerate((48, 60, 55, 62))]
    track = reverberate(mix(1, events + _coins(19, 1, 9), loop=True), 0.3, loop=True)
    # The first play starts from silence, so the loop dips to nothing for a moment at its seam.
    return faded(track, 0.004)


def ramp_loop_end() -> Field:
    events = [(0.0, 0.5 * pluck(note, 0.36), 0.0) for note in (48, 55, 64)]
    events += [
        (i * 0.045, 0.6 * bell(note, 0.38), i / 7 - 0.35) for i, note in enumerate((72, 76, 79, 84, 88, 96))
    ]
    return faded(reverberate(mix(1.5, events + _coins(8, 0.6, 10)), 0.35), 0.5)
