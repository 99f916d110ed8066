"""A clip that the flow plays, a stretch in each of its phases, in the timeline's own time."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from msgspec import Struct

from studio.audio.cue import SoundCue
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.clips.clip import Clip
from studio.project.clips.faults import arrival_marks
from studio.project.clips.parameters import Argument
from studio.project.clips.stretches import Stretch, counts_in, marks_in, sections_of, shared_out
from studio.project.clips.timing import COUNTED, REACHED, TIER_UP
from studio.timeline.clips.cued import Drive
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run
from studio.timeline.clips.stagecraft import Stagecraft
from studio.timeline.spots import Spot


class Leg(Struct, frozen=True, gc=False):
    """From `start` to `end` it plays on from its own time `own`, as far as `own_end`."""

    start: Ticks
    end: Ticks
    own: Ticks
    own_end: Ticks
    is_cut: bool = False

    @property
    def reached(self) -> Ticks:
        return min(self.own + self.end - self.start, self.own_end)


class Playing:
    """A run and its drawing, made when they are first needed: most clips of a layout are never drawn."""

    def __init__(self, make: Callable[[], Run], label: str) -> None:
        self._make, self._label = make, label

    @cached_property
    def run(self) -> Run:
        return self._make()

    @cached_property
    def drawing(self) -> Drawing:
        return Drawing(self.run, self._label)


class _Timing(NamedTuple):
    lengths: dict[str, Ticks]
    run: Run
    """One with the same sections and marks as the real one."""
    marks: dict[range, dict[str, list[Ticks]]]


def _timing(
    make: Callable[..., Run], stretches: Mapping[Stretch, Ticks], lengths: Mapping[str, Ticks]
) -> _Timing:
    natural = make(lengths=lengths)
    clip, starts = natural.clip, natural.clock.starts
    own = {number: starts[number + 1] - starts[number] for number in range(len(clip.sections))}
    for stretch, length in stretches.items():
        own |= shared_out(clip, sections_of(clip, stretch), length, own)
    named = {**lengths, **{clip.sections[number].name: length for number, length in own.items()}}
    return _Timing(named, make(lengths=named), {})


def _is_timed_by_arguments(clip: Clip) -> bool:
    return bool(clip.tiers or clip.skeletons() or arrival_marks(clip))


def _driving(clip: Clip) -> list[tuple[str, str]]:
    return [(name, each.drives) for name, each in clip.layers.items() if each.drives and not each.hidden]


class PhasedClip:
    def __init__(
        self,
        craft: Stagecraft,
        name: str,
        arguments: Mapping[str, Argument],
        stretches: Mapping[Stretch, Ticks],
        lengths: Mapping[str, Ticks],
        fast: bool,
        seed: int,
        at: Spot | None = None,
        label: str = "",
    ) -> None:
        """The sections of each of `stretches` share its length. `lengths` replace the clip's own.

        `label` tells its nodes from those of the clip's other playings.
        """
        self.clip = clip = craft.stage.project.clips[name]
        make = partial(Run, craft.stage, name, arguments, at, fast=fast, seed=seed)
        key: tuple[object, ...] = (name, fast, *stretches.items(), None, *lengths.items())
        if clip.derived("timed by its arguments", None, _is_timed_by_arguments, clip):
            key += (seed, at, *arguments.items())
        self._timing = craft.kept(key, lambda: _timing(make, stretches, lengths))
        self._make = partial(make, lengths=self._timing.lengths)
        self._stretches, self.name, self._label = stretches, name, label or name
        self.playing = Playing(self._make, self._label)
        self.legs: list[Leg] = []

    @property
    def run(self) -> Run:
        return self.playing.run

    @property
    def drawing(self) -> Drawing:
        return self.playing.drawing

    @property
    def start(self) -> Ticks:
        return self.legs[0].start

    @property
    def end(self) -> Ticks:
        return self.legs[-1].end

    def span(self, sections: range) -> tuple[Ticks, Ticks]:
        """In its own time."""
        starts = self._timing.run.clock.starts
        return starts[sections.start], starts[sections.stop]

    def length_of(self, stretch: Stretch) -> Ticks:
        """A stretch with no sections still takes the time that it was given."""
        first, end = self.span(sections := sections_of(self.clip, stretch))
        return end - first if sections else self._stretches.get(stretch, 0)

    def wait(self, section: int, length: Ticks) -> None:
        """Linger at that section's end. What has been drawn already stays as it was."""
        self.playing = Playing(
            partial(self._make, waits={self.clip.sections[section].name: length}), self._label
        )
        self._timing = self._timing._replace(run=self.run, marks={})

    def marks(self, sections: range) -> dict[str, list[Ticks]]:
        """Those that come in these sections, from the first one's start."""
        if sections not in (known := self._timing.marks):
            run, (first, end) = self._timing.run, self.span(sections)
            names = marks_in(run.clip, sections)
            if counts_in(run.clip, sections):
                names += (
                    name for name in run.marks if name in (TIER_UP, COUNTED) or name.startswith(REACHED)
                )
            marks = {name: run.marks[name] for name in names}
            for name in marks.keys() & arrival_marks(run.clip):
                marks[name] = [time for time in marks[name] if first < time <= end]
            for name, times in run.event_marks.items() if sections else ():
                marks[name] = [time for time in times if first <= time < end or time == end == run.length]
            known[sections] = {name: [time - first for time in times] for name, times in marks.items()}
        return known[sections]

    def own_time(self, time: Ticks) -> Ticks:
        leg = self.legs[max(bisect_right(self.legs, time, key=lambda leg: leg.start) - 1, 0)]
        return min(leg.own + max(time - leg.start, 0), leg.reached)

    def until_in_loop(self, share: float, time: Ticks) -> Ticks:
        """How long after `time` it is next that far through its looping section."""
        number, section = next(each for each in enumerate(self.clip.sections) if each[1].fill == "loop")
        since, one_pass = self.own_time(time) - self.span(range(number))[1], max(from_ms(section.ms), 1)
        wait = round(share % 1 * one_pass) - since
        return wait if since < 0 else wait % one_pass

    def time_of(self, own: Ticks) -> Ticks | None:
        """When it comes to that moment of its own. None if a skip passes over it."""
        for leg in self.legs:
            if leg.own <= own < leg.reached or own == leg.reached == self.run.length:
                return leg.start + own - leg.own
        return None

    def sounds(self) -> Iterator[SoundCue]:
        """A skip cuts those that have begun, but for a loop that is due to go on where the skip lands."""
        for sound in self.run.sounds if self.clip.sounds else ():
            if (start := self.time_of(sound.start)) is None:
                continue
            stop = NEVER if sound.stop >= NEVER else self.end
            for leg in reversed(self.legs):
                if leg.is_cut and leg.end > start and not sound.loop:
                    stop = leg.end
                if sound.stop <= leg.reached and sound.stop < NEVER:
                    stop = leg.start + max(sound.stop - leg.own, 0)
            yield replace(sound, start=start, stop=min(stop, self.end) if sound.loop else stop)

    @property
    def drives(self) -> list[Drive]:
        driving = self.clip.derived("driving", None, _driving, self.clip)
        return [Drive(self, name, layer) for name, layer in driving if name in self.run.curves]
