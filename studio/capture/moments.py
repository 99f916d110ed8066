"""The moments that tell a range's story."""

from collections.abc import Iterator
from itertools import pairwise

from studio.base.time import MS, Ticks
from studio.timeline.timeline import Timeline

MAX_PANELS = 24
_MIN_PANELS = 8
_UNDER_WAY = 700 * MS
"""How long after its cue an effect is worth seeing."""
_APART = 250 * MS


def key_moments(timeline: Timeline, start: Ticks, end: Ticks, columns: int) -> list[Ticks]:
    """Each kind of phase and effect once, then repeats, then the longest gaps until the rows are full."""
    firsts: dict[str, Ticks] = {}
    repeats = []
    for what, time in _candidates(timeline, start, end):
        if firsts.setdefault(what, time) != time:
            repeats.append(time)
    chosen = sorted(set(firsts.values()))
    if len(chosen) > MAX_PANELS:
        chosen = [chosen[panel * (len(chosen) - 1) // (MAX_PANELS - 1)] for panel in range(MAX_PANELS)]

    def distance(time: Ticks) -> Ticks:
        return min(abs(time - other) for other in chosen)

    while repeats and len(chosen) < MAX_PANELS and distance(lonely := max(repeats, key=distance)) >= _APART:
        chosen.append(lonely)
    while len(chosen) < _MIN_PANELS or (len(chosen) % columns and len(chosen) < MAX_PANELS):
        before, after = max(pairwise([start, *sorted(chosen), end]), key=lambda gap: gap[1] - gap[0])
        if after - before < 20 * MS:
            break
        chosen.append((before + after) // 2)
    return sorted(chosen) or [start]


def _candidates(timeline: Timeline, start: Ticks, end: Ticks) -> Iterator[tuple[str, Ticks]]:
    for phase in timeline.phases:
        first, last = max(phase.start, start), min(phase.end, end)
        if first < last:
            # Late enough to show what the phase did, and before anything fades for the next.
            yield f"phase {phase.name}", first + (last - first) * 4 // 5
    effects = [(cue.name, cue.start, timeline.gone_at(cue)) for cue in timeline.emitters]
    for name, first, last in effects + [
        (each.cue.name, each.start, each.end) for each in timeline.drawn_clips
    ]:
        if first < last and start <= (time := min(first + _UNDER_WAY, (first + last) // 2)) < end:
            yield f"effect {name}", time


def cues_between(timeline: Timeline, after: Ticks, until: Ticks) -> tuple[list[str], list[str]]:
    """The effects and the sounds that start in that time, each named once."""
    effects = [(cue.start, cue.name) for cue in timeline.emitters]
    effects += [(each.start, each.cue.name) for each in timeline.drawn_clips]

    def named(cues: list[tuple[Ticks, str]]) -> list[str]:
        return list(dict.fromkeys(name for time, name in sorted(cues) if after < time <= until))

    return named(effects), named([(cue.start, cue.key) for cue in timeline.sounds])
