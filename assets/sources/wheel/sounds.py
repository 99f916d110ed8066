"""The wheel's sounds: wooden pegs and a fairground organ, in the count-up's key of C."""

from collections.abc import Callable, Iterable

import numpy as np

from assets.sources.common.sounds import coins
from assets.sources.craft.band import Events, bell_run, horn_chord, knock, looped, one_shot, whoosh
from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import clock, noise, pitch_hz, pluck, struck
from assets.sources.wheel.wheel import SEGMENTS

_TURN_S = 0.75


def _clack(hz: float) -> Field:
    """The flapper's leather slaps a peg."""
    wood = struck(hz, 0.009, ((1, 1), (1.58, 0.7), (2.9, 0.5), (0.36, 0.5)))
    return np.asarray(wood + 0.5 * noise(0.072, 1800, 7000, 11) * np.exp(-clock(0.072) / 0.002))


def _pipe(note: float, seconds: float) -> Field:
    """A steam organ's: breathy, with a wide tremolo."""
    t = clock(seconds)
    phase = 2 * np.pi * pitch_hz(note) * t + 0.5 * np.sin(2 * np.pi * 6.5 * t)
    tone = sum(
        level * np.sin(n * phase) for n, level in ((1, 1), (1.004, 0.4), (2, 0.35), (3, 0.3), (5, 0.08))
    )
    breath = noise(seconds, 1500, 5000, 12) * (0.02 + 0.12 * np.exp(-t / 0.02))
    return np.asarray(0.45 * (tone + breath) * np.minimum(t / 0.012, 1) * np.minimum((seconds - t) / 0.05, 1))


def _tune(notes: Iterable[tuple[int, int]], beat_s: float) -> Events:
    """Each note with its length in beats."""
    events, start_s = [], 0.0
    for note, beats in notes:
        events.append((start_s, _pipe(note, beats * beat_s), 0.0))
        start_s += beats * beat_s
    return events


def _cymbal(seconds: float) -> Field:
    return np.asarray(0.3 * noise(seconds, 4000, 13_000, 13) * np.exp(-clock(seconds) * 5 / seconds))


def peg() -> Field:
    return one_shot(0.09, [(0, _clack(1150), 0)], 0.1)


def wheel_start() -> Field:
    return one_shot(1, [(0, knock(210, 0.03), 0), (0.15, 0.35 * whoosh(0.8, 400, 2400), 0)], 0.15)


def wheel_rattle() -> Field:
    """One turn at full speed."""
    pegs = len(SEGMENTS)
    return looped(
        _TURN_S, [((i + 0.5) * _TURN_S / pegs, _clack(1150 + i % 3 * 25), 0) for i in range(pegs)], 0.1
    )


def wheel_stop() -> Field:
    return one_shot(0.25, [(0, knock(150, 0.03), 0), (0, 0.4 * _clack(700), 0)], 0.1)


def no_win() -> Field:
    return one_shot(0.6, [(0, pluck(55, 0.1), 0), (0.14, 0.8 * pluck(48, 0.16), 0)])


def winner() -> Field:
    return one_shot(1, bell_run((84, 91, 84, 91, 96), 0.075, 0.2))


def win() -> Field:
    tune = _tune(((67, 1), (72, 1), (76, 1), (79, 2), (76, 1), (84, 5)), 0.085)
    return one_shot(1.6, [*tune, (0, pluck(48, 0.2), 0), (0.51, pluck(48, 0.3), 0), *coins(14, 1.1, 14)])


def multiplier() -> Field:
    climb = _tune(((note, 1) for note in range(72, 84)), 0.04)
    hit = [(0.48, knock(130, 0.07), 0), (0.48, _cymbal(0.8), 0), *horn_chord((60, 67, 76, 84), 0.48, 0.6)]
    return one_shot(1.5, [*climb, *hit])


def big_win() -> Field:
    """A galop over an oom-pah bass."""
    notes = (79, 1), (78, 1), (79, 1), (81, 1), (79, 2), (76, 2), (77, 1), (79, 1), (81, 1), (83, 1), (84, 8)
    events = _tune(notes, 0.11)
    for bar, bass in enumerate((48, 43, 43)):
        events += [(bar * 0.44, pluck(bass, 0.16), 0), *horn_chord((64, 67), bar * 0.44 + 0.22, 0.14)]
    events += [(1.32, knock(120, 0.09), 0), (1.32, _cymbal(1.3), 0), *horn_chord((48, 60, 67, 76), 1.32, 1.1)]
    return one_shot(2.8, events)


def tier_up() -> Field:
    return one_shot(
        1, [(0, knock(140, 0.06), 0), (0, _cymbal(0.8), 0), *_tune(((79, 1), (84, 1), (88, 4)), 0.08)]
    )


PEAKS_DB: dict[Callable[[], Field], float] = {
    peg: -12,
    wheel_start: -12,
    wheel_rattle: -16,
    wheel_stop: -12,
    no_win: -16,
    winner: -10,
    win: -8,
    multiplier: -7,
    big_win: -7,
    tier_up: -8,
}
