"""The sounds of a count-up."""

import numpy as np

from assets.sources.craft.canvas import Field
from assets.sources.craft.synthesis import bell, clink, faded, mix, pluck, reverberate


def coins(count: int, seconds: float, seed: int) -> list[tuple[float, Field, float]]:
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
    track = reverberate(mix(1, events + coins(19, 1, 9), loop=True), 0.3, loop=True)
    # The first play starts from silence, so the loop dips to nothing for a moment at its seam.
    return faded(track, 0.004)


def ramp_loop_end() -> Field:
    events = [(0.0, 0.5 * pluck(note, 0.36), 0.0) for note in (48, 55, 64)]
    events += [
        (i * 0.045, 0.6 * bell(note, 0.38), i / 7 - 0.35) for i, note in enumerate((72, 76, 79, 84, 88, 96))
    ]
    return faded(reverberate(mix(1.5, events + coins(8, 0.6, 10)), 0.35), 0.5)
