"""The slot's sounds: bells, harp and horns, in the count-up's key of C."""

from collections.abc import Callable

import numpy as np

from assets.sources.common.sounds import coins
from assets.sources.craft.band import (
    Events,
    bell_run,
    glide,
    horn,
    horn_chord,
    knock,
    looped,
    one_shot,
    whoosh,
)
from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import (
    bell,
    clink,
    clock,
    noise,
    pluck,
    struck,
)


def spin_start() -> Field:
    return one_shot(
        0.45,
        [
            (0, knock(320, 0.015), 0),
            (0, 0.3 * whoosh(0.42, 600, 3200), 0),
            (0.02, 0.25 * pluck(67, 0.08), 0),
        ],
        0.15,
    )


def reel_spin() -> Field:
    ticks: Events = [(i / 16, struck(520 + 70 * (i % 2), 0.008, ((1, 1), (2.4, 0.4))), 0) for i in range(16)]
    air = noise(0.5, 200, 1100, 4) * np.sin(2 * np.pi * clock(0.5)) * 0.16
    return looped(1, ticks + [(i / 4, air, 0) for i in range(4)], 0.2)


def reel_stop() -> Field:
    return one_shot(
        0.2, [(0, knock(170, 0.03), 0), (0, 0.5 * struck(390, 0.014, ((1, 1), (2.3, 0.5))), 0)], 0.08
    )


def bonus_land() -> Field:
    return one_shot(0.9, [(0, knock(140, 0.05), 0), *bell_run((79, 86, 91), 0.035, 0.24)])


def anticipation() -> Field:
    """Each voice swells as it climbs and hands over to the next, so the loop never stops rising."""
    t = clock(3)
    swell = np.sin(np.pi * t / 3) ** 2 * (0.7 + 0.3 * np.cos(2 * np.pi * 12 * t))
    climb = sum(
        level * glide(3, hz, hz * 4) for hz, level in ((98, 0.5), (147, 0.35), (196, 0.3), (392, 0.16))
    )
    beats: Events = [(i * 0.1875, knock(130, 0.04) * (0.4 if i % 2 else 0.8), 0) for i in range(8)]
    return looped(1.5, [(0, climb * swell, 0), *beats], 0.3)


def anticipation_win() -> Field:
    return one_shot(
        1.1,
        [
            (0, knock(120, 0.08), 0),
            *horn_chord((60, 67, 72, 76), 0, 0.6),
            *bell_run((84, 88, 91, 96), 0.05, 0.25),
        ],
    )


def anticipation_miss() -> Field:
    return one_shot(0.5, [(0, pluck(55, 0.1), 0), (0.13, 0.8 * pluck(50, 0.14), 0)])


def line_win() -> Field:
    return one_shot(1, [(0, 0.5 * pluck(60, 0.25), 0), *bell_run((72, 76, 79, 84, 88), 0.07, 0.2)])


def tick() -> Field:
    return one_shot(0.16, [(0, bell(91, 0.035), 0)], 0.1)


def total_win() -> Field:
    return one_shot(1.1, [*bell_run((79, 84), 0.1, 0.25), *coins(11, 0.6, 3)])


def big_win() -> Field:
    events: Events = [(start, 1.3 * knock(110, 0.1), 0) for start in (0, 0.45, 0.75, 1.05)]
    for start in 0, 0.15, 0.3:
        events += horn_chord((55, 64, 67), start, 0.14)
    events += horn_chord((56, 63, 68, 72), 0.45, 0.32) + horn_chord((58, 65, 70, 74), 0.75, 0.32)
    events += horn_chord((48, 60, 67, 72, 76), 1.05, 1.5) + bell_run((84, 88, 91, 96, 100), 0.06, 0.35, 1.05)
    return one_shot(2.8, [*events, (1.05, 0.2 * noise(1.5, 4000, 11000, 5) * np.exp(-clock(1.5) / 0.3), 0)])


def tier_up() -> Field:
    events = (
        horn_chord((62, 67, 71), 0, 0.13)
        + horn_chord((64, 72, 79), 0.13, 0.6)
        + bell_run((84, 91, 96), 0.05, 0.2, 0.13)
    )
    return one_shot(1, [(0, knock(130, 0.07), 0), *events])


def bonus_trigger() -> Field:
    gong = struck(98, 0.7, ((1, 1), (1.52, 0.7), (2.01, 0.7), (2.76, 0.5), (4.1, 0.4), (5.9, 0.25)))
    events = bell_run((67, 72, 74, 76, 79, 84, 86, 88, 91, 96), 0.06, 0.25) + horn_chord(
        (60, 67, 74, 76), 0.55, 1.1
    )
    return one_shot(1.9, [(0, 0.7 * gong, 0), (0, knock(110, 0.1), 0), *events])


def popup() -> Field:
    harp: Events = [(i * 0.035, 0.6 * pluck(note, 0.3), 0) for i, note in enumerate((60, 67, 72, 76, 79, 86))]
    return one_shot(1.1, [*harp, (0, 0.12 * whoosh(0.35, 900, 5000), 0), *bell_run((91,), 0, 0.3, 0.22)])


def bonus_music() -> Field:
    """Four bars of harp over held chords, with a slow tune on bells."""
    bars = (45, 57, 64, 69, 72), (41, 57, 60, 65, 69), (48, 55, 64, 67, 72), (43, 55, 62, 67, 71)
    events: Events = []
    for bar, notes in enumerate(bars):
        events += [(2 * bar - 0.2, 0.3 * horn(note, 2.8, 0.5, 2.2), 0) for note in notes[:4]]
        events += [
            (2 * bar + i / 4, 0.35 * pluck(notes[step], 0.3), 0)
            for i, step in enumerate((1, 2, 3, 4, 3, 2, 4, 3))
        ]
        events += [(2 * bar + beat, 0.5 * pluck(notes[0], 0.35), 0) for beat in (0, 0.75, 1.5)]
    tune = (0, 81), (1, 84), (1.5, 88), (2, 84), (3, 81), (4, 79), (5, 84), (5.5, 88), (6, 86), (7, 83)
    return looped(8, events + [(start, 0.25 * bell(note, 0.45), 0) for start, note in tune], 0.6)


def wild_expand() -> Field:
    return one_shot(
        0.9,
        [
            (0, knock(150, 0.05), 0),
            (0, 0.35 * whoosh(0.6, 500, 6000), 0),
            *bell_run((67, 72, 74, 79, 84, 86, 91), 0.06, 0.1),
        ],
    )


def cascade_pop() -> Field:
    shards: Events = [
        (0.01 + i * 0.028, 0.22 * clink(hz), 0) for i, hz in enumerate((2637, 3520, 3136, 4186))
    ]
    return one_shot(0.4, [(0, glide(0.15, 420, 2400) * np.exp(-clock(0.15) / 0.025), 0), *shards], 0.2)


def drop() -> Field:
    return one_shot(
        0.42,
        [(i * 0.06, knock(hz, 0.018) * (1 - i / 8), 0) for i, hz in enumerate((300, 250, 280, 220, 200))],
        0.12,
    )


def lock() -> Field:
    return one_shot(
        0.55,
        [
            (0, knock(200, 0.03), 0),
            (0, 0.3 * clink(1320), 0),
            (0.055, 0.6 * knock(300, 0.015), 0),
            *bell_run((84,), 0, 0.14, 0.055),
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
