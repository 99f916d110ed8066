"""Drums, horns and runs of bells, and how a sound made of them is finished."""

from collections.abc import Iterable

import numpy as np

from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import RATE, bell, clock, faded, mix, noise, pitch_hz, reverberate

Events = list[tuple[float, Field, float]]


def glide(seconds: float, from_hz: float, to_hz: float) -> Field:
    return np.asarray(np.sin(2 * np.pi * np.cumsum(np.geomspace(from_hz, to_hz, len(clock(seconds)))) / RATE))


def knock(hz: float, decay_s: float) -> Field:
    """A drum's falling thump, with a click that small speakers can carry."""
    t = clock(decay_s * 8)
    click = noise(decay_s * 8, 700, 3800, 1) * np.exp(-t / 0.005)
    return np.asarray(glide(decay_s * 8, hz, hz / 3) * np.exp(-t / decay_s) + 0.25 * click)


def whoosh(seconds: float, low_hz: float, high_hz: float) -> Field:
    part = clock(seconds) / seconds
    air = noise(seconds, low_hz / 2, low_hz, 2) * (1 - part) + noise(seconds, high_hz / 2, high_hz, 3) * part
    return np.asarray(air * np.sin(np.pi * part**0.6) ** 2)


def horn(note: float, seconds: float, swell_s: float = 0.02, dullness: float = 1.2) -> Field:
    t = clock(seconds)
    loudness = np.minimum(t / swell_s, 1) * np.minimum((seconds - t) / (seconds * 0.45), 1)
    phase = 2 * np.pi * pitch_hz(note) * t + 0.15 * np.sin(2 * np.pi * 5.3 * t)
    voices = [
        np.sin(n * phase * tuning + n) * n**-dullness * loudness ** (1 + n / 4)
        for n in range(1, 11)
        for tuning in (0.998, 1.002)
    ]
    return np.asarray(np.sum(voices, axis=0) * 0.3)


def bell_run(notes: Iterable[int], gap_s: float, decay_s: float, start_s: float = 0) -> Events:
    return [(start_s + i * gap_s, 0.6 * bell(note, decay_s), 0) for i, note in enumerate(notes)]


def horn_chord(notes: Iterable[int], start_s: float, seconds: float) -> Events:
    return [(start_s, horn(note, seconds), 0) for note in notes]


def one_shot(seconds: float, events: Events, wet: float = 0.35) -> Field:
    return faded(reverberate(mix(seconds, events), wet), seconds / 3)


def looped(seconds: float, events: Events, wet: float) -> Field:
    return faded(reverberate(mix(seconds, events, loop=True), wet, loop=True), 0.002)
