"""A timeline's phases and cues as bars, packed into the lanes of four tracks."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple, TypeAlias

from studio.base.time import NEVER, Ticks
from studio.timeline.clips.cued import CuedClip
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.timeline import Timeline

Kind: TypeAlias = Literal[
    "phase",
    "skipped",
    "clip",
    "motion",
    "completion",
    "emitting",
    "coasting",
    "spent",
    "hidden",
    "sound",
    "loop",
]
PHASES, ANIMATIONS, EMITTERS, SOUNDS = "Phases", "Animations", "Emitters", "Sounds"


class Part(NamedTuple):
    kind: Kind
    start: Ticks
    end: Ticks


class Bar(NamedTuple):
    start: Ticks
    end: Ticks
    title: str
    """A phase's name, a row's target or clip, or a completion's event."""
    parts: tuple[Part, ...]
    row: str = ""
    """The row of the timing table that starts it."""
    endings: tuple[tuple[str, Ticks], ...] = ()
    """When it is told to `stop` or to `hide`."""
    phase: str = ""
    """The path of the phase that it is, completes or starts in."""
    clip: str = ""
    marks: tuple[tuple[str, Ticks], ...] = ()
    """A clip's, without its start and end."""

    @property
    def kind(self) -> Kind:
        return self.parts[0].kind


Lane: TypeAlias = list[Bar]
"""In order, and none overlapping."""


def _plain(kind: Kind, start: Ticks, end: Ticks, title: str) -> Bar:
    return Bar(start, end, title, (Part(kind, start, end),))


def tracks_of(timeline: Timeline, sound_length: Callable[[str], Ticks]) -> dict[str, list[Lane]]:
    phases = [
        _plain("phase" if each.skipped_at is None else "skipped", each.start, each.end, each.name)._replace(
            phase=each.path
        )
        for each in timeline.phases
    ]
    return {
        PHASES: [phases],
        ANIMATIONS: [*_completions(timeline), *packed(_animations(timeline))],
        EMITTERS: packed(_emitters(timeline)),
        SOUNDS: packed(_sounds(timeline, sound_length)),
    }


def packed(bars: Iterable[Bar]) -> list[Lane]:
    """Each bar goes in the first lane that is free, which takes the fewest lanes."""
    lanes: list[Lane] = []
    for bar in sorted(bars, key=attrgetter("start")):
        free = next((lane for lane in lanes if lane[-1].end <= bar.start), None)
        if free is None:
            lanes.append([bar])
        else:
            free.append(bar)
    return lanes


def between(lane: Lane, start: Ticks, end: Ticks) -> Lane:
    return lane[
        bisect_left(lane, start, key=attrgetter("end")) : bisect_right(lane, end, key=attrgetter("start"))
    ]


def _animations(timeline: Timeline) -> Iterator[Bar]:
    for own in timeline.flow_clips:
        bar = _plain("clip", own.start, own.end, f"{own.name} clip")
        yield bar._replace(phase=timeline.phase_at(own.start).path, clip=own.name, marks=_marks(own))
    for played in (each for each in timeline.clips if each.cue.row):
        cue = played.cue
        title = cue.clip if cue.clip == cue.name else f"{cue.clip} on {cue.name}"
        endings = () if cue.stop is None else (("stop", cue.stop),)
        bar = _plain("clip" if played.run.clip.draws else "motion", played.start, played.end, title)
        yield bar._replace(row=cue.row, endings=endings, clip=cue.clip, marks=_marks(played))


def _marks(played: CuedClip | PhasedClip) -> tuple[tuple[str, Ticks], ...]:
    times = ((name, played.time_of(own)) for name, comings in played.run.marks.items() for own in comings)
    bounds = ("start", "end", played.run.clip.sections[0].name)
    met = ((name, time) for name, time in times if time is not None and name not in bounds)
    return tuple(sorted(met, key=itemgetter(1)))


def _completions(timeline: Timeline) -> list[Lane]:
    lane = [
        _plain("completion", each.time, each.time, each.event)._replace(phase=each.path)
        for each in timeline.completions
    ]
    return [lane] if lane else []


def _emitters(timeline: Timeline) -> Iterator[Bar]:
    for cue in timeline.emitters:
        stop, gone = min(cue.stop, cue.hide), timeline.gone_at(cue)
        last_death = timeline.gone_at(replace(cue, stop=stop, hide=NEVER))
        parts = [Part("emitting", cue.start, stop), Part("coasting", stop, gone)]
        if cue.hide != NEVER:
            parts += [Part("spent", gone, cue.hide), Part("hidden", cue.hide, last_death)]
        parts[1:] = [part for part in parts[1:] if part.end > part.start]
        endings = ("stop", cue.stop), ("hide", cue.hide)
        yield Bar(cue.start, parts[-1].end, cue.name, tuple(parts), cue.row, endings)


def _sounds(timeline: Timeline, length_of: Callable[[str], Ticks]) -> Iterator[Bar]:
    lengths = {key: length_of(key) for key in {cue.key for cue in timeline.sounds}}
    for cue in timeline.sounds:
        end = min(cue.stop + cue.fade_out, NEVER if cue.loop else cue.start + lengths[cue.key])
        part = Part("loop" if cue.loop else "sound", cue.start, end)
        yield Bar(cue.start, end, cue.key, (part,), cue.row, (("stop", cue.stop),))
