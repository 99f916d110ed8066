"""The card game's own sounds."""

import numpy as np

from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import clock, faded, mix, noise, struck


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
