"""The slot's sounds: bells, harp and horns, in the count-up's key of C."""

from collections.abc import Callable, Iterable

import numpy as np

from assets.sources.common.sounds import coins
from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import (
    RATE,
    bell,
    clink,
    clock,
    faded,
    mix,
    noise,
    pitch_hz,
    pluck,
    reverberate,
    struck,
)

Events = list[tuple[float, Field, float]]


def _glide(seconds: float, from_hz: float, to_hz: float) -> Field:
    return np.asarray(np.sin(2 * np.pi * np.cumsum(np.geomspace(from_hz, to_hz, len(clock(seconds)))) / RATE))


def _knock(hz: float, decay_s: float) -> Field:
    """A drum's falling thump, with a click that small speakers can carry."""
    t = clock(decay_s * 8)
    click = noise(decay_s * 8, 700, 3800, 1) * np.exp(-t / 0.005)
    return np.asarray(_glide(decay_s * 8, hz, hz / 3) * np.exp(-t / decay_s) + 0.25 * click)


def _whoosh(seconds: float, low_hz: float, high_hz: float) -> Field:
    part = clock(seconds) / seconds
    air = noise(seconds, low_hz / 2, low_hz, 2) * (1 - part) + noise(seconds, high_hz / 2, high_hz, 3) * part
    return np.asarray(air * np.sin(np.pi * part**0.6) ** 2)


def _horn(note: float, seconds: float, swell_s: float = 0.02, dullness: float = 1.2) -> Field:
    t = clock(seconds)
    loudness = np.minimum(t / swell_s, 1) * np.minimum((seconds - t) / (seconds * 0.45), 1)
    phase = 2 * np.pi * pitch_hz(note) * t + 0.15 * np.sin(2 * np.pi * 5.3 * t)
    voices = [
        np.sin(n * phase * tuning + n) * n**-dullness * loudness ** (1 + n / 4)
        for n in range(1, 11)
        for tuning in (0.998, 1.002)
    ]
    return np.asarray(np.sum(voices, axis=0) * 0.3)


def _run(notes: Iterable[int], gap_s: float, decay_s: float, start_s: float = 0) -> Events:
    return [(start_s + i * gap_s, 0.6 * bell(note, decay_s), 0) for i, note in enumerate(notes)]


def _chord(notes: Iterable[int], start_s: float, seconds: float) -> Events:
    return [(start_s, _horn(note, seconds), 0) for note in notes]


def _shot(seconds: float, events: Events, wet: float = 0.35) -> Field:
    return faded(reverberate(mix(seconds, events), wet), seconds / 3)


def _loop(seconds: float, events: Events, wet: float) -> Field:
    return faded(reverberate(mix(seconds, events, loop=True), wet, loop=True), 0.002)


def spin_start() -> Field:
    return _shot(
        0.45,
        [
            (0, _knock(320, 0.015), 0),
            (0, 0.3 * _whoosh(0.42, 600, 3200), 0),
            (0.02, 0.25 * pluck(67, 0.08), 0),
        ],
        0.15,
    )


def reel_spin() -> Field:
    ticks: Events = [(i / 16, struck(520 + 70 * (i % 2), 0.008, ((1, 1), (2.4, 0.4))), 0) for i in range(16)]
    air = noise(0.5, 200, 1100, 4) * np.sin(2 * np.pi * clock(0.5)) * 0.16
    return _loop(1, ticks + [(i / 4, air, 0) for i in range(4)], 0.2)


def reel_stop() -> Field:
    return _shot(
        0.2, [(0, _knock(170, 0.03), 0), (0, 0.5 * struck(390, 0.014, ((1, 1), (2.3, 0.5))), 0)], 0.08
    )


def bonus_land() -> Field:
    return _shot(0.9, [(0, _knock(140, 0.05), 0), *_run((79, 86, 91), 0.035, 0.24)])


def anticipation() -> Field:
    """Each voice swells as it climbs and hands over to the next, so the loop never stops rising."""
    t = clock(3)
    swell = np.sin(np.pi * t / 3) ** 2 * (0.7 + 0.3 * np.cos(2 * np.pi * 12 * t))
    climb = sum(
        level * _glide(3, hz, hz * 4) for hz, level in ((98, 0.5), (147, 0.35), (196, 0.3), (392, 0.16))
    )
    beats: Events = [(i * 0.1875, _knock(130, 0.04) * (0.4 if i % 2 else 0.8), 0) for i in range(8)]
    return _loop(1.5, [(0, climb * swell, 0), *beats], 0.3)


def anticipation_win() -> Field:
    return _shot(
        1.1,
        [(0, _knock(120, 0.08), 0), *_chord((60, 67, 72, 76), 0, 0.6), *_run((84, 88, 91, 96), 0.05, 0.25)],
    )


def anticipation_miss() -> Field:
    return _shot(0.5, [(0, pluck(55, 0.1), 0), (0.13, 0.8 * pluck(50, 0.14), 0)])


def line_win() -> Field:
    return _shot(1, [(0, 0.5 * pluck(60, 0.25), 0), *_run((72, 76, 79, 84, 88), 0.07, 0.2)])


def tick() -> Field:
    return _shot(0.16, [(0, bell(91, 0.035), 0)], 0.1)


def total_win() -> Field:
    return _shot(1.1, [*_run((79, 84), 0.1, 0.25), *coins(11, 0.6, 3)])


def big_win() -> Field:
    events: Events = [(start, 1.3 * _knock(110, 0.1), 0) for start in (0, 0.45, 0.75, 1.05)]
    for start in 0, 0.15, 0.3:
        events += _chord((55, 64, 67), start, 0.14)
    events += _chord((56, 63, 68, 72), 0.45, 0.32) + _chord((58, 65, 70, 74), 0.75, 0.32)
    events += _chord((48, 60, 67, 72, 76), 1.05, 1.5) + _run((84, 88, 91, 96, 100), 0.06, 0.35, 1.05)
    return _shot(2.8, [*events, (1.05, 0.2 * noise(1.5, 4000, 11000, 5) * np.exp(-clock(1.5) / 0.3), 0)])


def tier_up() -> Field:
    events = (
        _chord((62, 67, 71), 0, 0.13) + _chord((64, 72, 79), 0.13, 0.6) + _run((84, 91, 96), 0.05, 0.2, 0.13)
    )
    return _shot(1, [(0, _knock(130, 0.07), 0), *events])


def bonus_trigger() -> Field:
    gong = struck(98, 0.7, ((1, 1), (1.52, 0.7), (2.01, 0.7), (2.76, 0.5), (4.1, 0.4), (5.9, 0.25)))
    events = _run((67, 72, 74, 76, 79, 84, 86, 88, 91, 96), 0.06, 0.25) + _chord((60, 67, 74, 76), 0.55, 1.1)
    return _shot(1.9, [(0, 0.7 * gong, 0), (0, _knock(110, 0.1), 0), *events])


def popup() -> Field:
    harp: Events = [(i * 0.035, 0.6 * pluck(note, 0.3), 0) for i, note in enumerate((60, 67, 72, 76, 79, 86))]
    return _shot(1.1, [*harp, (0, 0.12 * _whoosh(0.35, 900, 5000), 0), *_run((91,), 0, 0.3, 0.22)])


def bonus_music() -> Field:
    """Four bars of harp over held chords, with a slow tune on bells."""
    bars = (45, 57, 64, 69, 72), (41, 57, 60, 65, 69), (48, 55, 64, 67, 72), (43, 55, 62, 67, 71)
    events: Events = []
    for bar, notes in enumerate(bars):
        events += [(2 * bar - 0.2, 0.3 * _horn(note, 2.8, 0.5, 2.2), 0) for note in notes[:4]]
        events += [
            (2 * bar + i / 4, 0.35 * pluck(notes[step], 0.3), 0)
            for i, step in enumerate((1, 2, 3, 4, 3, 2, 4, 3))
        ]
        events += [(2 * bar + beat, 0.5 * pluck(notes[0], 0.35), 0) for beat in (0, 0.75, 1.5)]
    tune = (0, 81), (1, 84), (1.5, 88), (2, 84), (3, 81), (4, 79), (5, 84), (5.5, 88), (6, 86), (7, 83)
    return _loop(8, events + [(start, 0.25 * bell(note, 0.45), 0) for start, note in tune], 0.6)


def wild_expand() -> Field:
    return _shot(
        0.9,
        [
            (0, _knock(150, 0.05), 0),
            (0, 0.35 * _whoosh(0.6, 500, 6000), 0),
            *_run((67, 72, 74, 79, 84, 86, 91), 0.06, 0.1),
        ],
    )


def cascade_pop() -> Field:
    shards: Events = [
        (0.01 + i * 0.028, 0.22 * clink(hz), 0) for i, hz in enumerate((2637, 3520, 3136, 4186))
    ]
    return _shot(0.4, [(0, _glide(0.15, 420, 2400) * np.exp(-clock(0.15) / 0.025), 0), *shards], 0.2)


def drop() -> Field:
    return _shot(
        0.42,
        [(i * 0.06, _knock(hz, 0.018) * (1 - i / 8), 0) for i, hz in enumerate((300, 250, 280, 220, 200))],
        0.12,
    )


def lock() -> Field:
    return _shot(
        0.55,
        [
            (0, _knock(200, 0.03), 0),
            (0, 0.3 * clink(1320), 0),
            (0.055, 0.6 * _knock(300, 0.015), 0),
            *_run((84,), 0, 0.14, 0.055),
        ],
        0.2,
    )


# Those that repeat, or that lie under others, are quieter.
PEAKS_DB: dict[Callable[[], Field], float] = {
    spin_start: -13,
    reel_spin: -22,
    reel_stop: -11,
    bonus_land: -8,
    anticipation: -11,
    anticipation_win: -7,
    anticipation_miss: -14,
    line_win: -9,
    tick: -15,
    total_win: -10,
    big_win: -6,
    tier_up: -8,
    bonus_trigger: -6,
    popup: -9,
    bonus_music: -17,
    wild_expand: -9,
    cascade_pop: -11,
    drop: -14,
    lock: -10,
}
