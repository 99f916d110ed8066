"""One playing of a clip: its length, marks and sounds, and the value of any property at any time."""

import zlib
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from re import Match
from typing import Any, NamedTuple

from studio.audio.cue import SoundCue
from studio.base.errors import InputError
from studio.base.time import MS, NEVER, Ticks, from_ms
from studio.project.clips.faults import is_event_mark, is_own_mark
from studio.project.clips.parameters import MENTION, Argument, Bound
from studio.project.clips.properties import ValueType, property_of, rest_value
from studio.project.clips.skeletons import event_mark
from studio.project.clips.timing import ARRIVE, COUNT, DONE, END, START, TIER
from studio.project.clips.tracks import Track, TrackName
from studio.project.project import Project, file_of
from studio.project.settings import Orientation, Size
from studio.timeline.clips.clock import Clock
from studio.timeline.clips.counting import Count, tiers_of
from studio.timeline.clips.curves import Curve, wobble
from studio.timeline.clips.emitters import EmitterLayer
from studio.timeline.clips.skeletons import SkeletonLayer
from studio.timeline.spots import Spot, resolve_spots

FIRST_TIER, EACH_TIER = "tiers.first", "tiers.each"
"""Among a run's lengths, beside the sections' names."""


class Stage(NamedTuple):
    project: Project
    orientation: Orientation
    spots: Mapping[str, Spot]

    @classmethod
    def of(cls, project: Project, orientation: Orientation) -> "Stage":
        return cls(project, orientation, resolve_spots(project.layout, orientation))

    @property
    def size(self) -> Size:
        return self.project.settings.stage(self.orientation)

    @property
    def middle(self) -> Spot:
        """Where a clip plays that is on no layer. It is in front of them all."""
        depth = max((spot.depth for spot in self.spots.values()), default=0)
        return Spot("", depth, self.size.width / 2, self.size.height / 2, 1)


class Run:
    """Times are from its start. `arguments` may hold more than the clip asks for, or less."""

    def __init__(
        self,
        stage: Stage,
        name: str,
        arguments: Mapping[str, Argument] | None = None,
        at: Spot | None = None,
        *,
        lengths: Mapping[str, Ticks] | None = None,
        waits: Mapping[str, Ticks] | None = None,
        fast: bool = False,
        seed: int = 0,
    ) -> None:
        """`lengths` are taken as given. Fast Play halves those that the clip has of its own."""
        if name not in stage.project.clips:
            raise InputError(
                f"there is no clip {name!r}; the project has {', '.join(stage.project.clips) or 'none'}"
            )
        self.stage, self.name, self.at, self.seed = stage, name, at or stage.middle, seed
        self.clip = clip = stage.project.clips[name]
        given, lengths = arguments or {}, dict(lengths or {})
        self.arguments = {key: given.get(key, each.sample) for key, each in clip.parameters.items()}
        self.lengths: Mapping[str, Ticks] = lengths
        self._pace = 2 if fast and clip.fast else 1
        self._portrait = stage.orientation == "portrait"
        self.given = self._portrait, self.arguments
        """What a layer's values depend on besides the clip."""

        def length(key: str, own_ms: float) -> Ticks:
            return lengths.get(key, from_ms(own_ms) // self._pace)

        self._emitters: dict[str, EmitterLayer] = {}
        self._skeletons: dict[str, SkeletonLayer] = {}
        self._count: Count | None = None
        if tiers := clip.tiers:
            amount, bet = (int(self.filled(Bound(parameter=each))) for each in (tiers.amount, tiers.bet))
            legs = (
                length(FIRST_TIER, tiers.first_ms),
                length(EACH_TIER, tiers.each_ms),
                from_ms(tiers.landing_ms),
            )
            self._count = Count(tiers_of(stage.project, bet), amount, legs, tiers.ease)
            lengths[tiers.section] = self._count.length
        lingering = [(waits or {}).get(each.name, 0) for each in clip.sections]
        self.clock = Clock(clip.sections, [length(each.name, each.ms) for each in clip.sections], lingering)
        self.length = self.clock.starts[-1]
        self.sections = {
            each.name: start for each, start in zip(clip.sections, self.clock.starts, strict=False)
        }
        """When each starts."""

    @property
    def skipped_to(self) -> Ticks:
        return self.sections[self.clip.skip_to] if self.clip.skip_to else self.length

    @cached_property
    def marks(self) -> dict[str, list[Ticks]]:
        """Each section's start is one too."""
        return self.event_marks | self._timed_marks | self._arrival_marks

    @cached_property
    def event_marks(self) -> dict[str, list[Ticks]]:
        """Any other mark of the same name comes before one of these."""
        marks = {
            event_mark(name, event): times
            for name in self.clip.skeletons()
            for event, times in self.skeleton(name).events.items()
        }
        return {name: times for name, times in marks.items() if not is_own_mark(self.clip, name)}

    @cached_property
    def _arrival_marks(self) -> dict[str, list[Ticks]]:
        marks: dict[str, list[Ticks]] = {}
        for name in (name for name, layer in self.clip.layers.items() if layer.flies):
            times = list(dict.fromkeys(self.emitter(name).arrivals))
            marks |= {name + ARRIVE: times, name + DONE: times[-1:]}
        return marks

    @cached_property
    def _timed_marks(self) -> dict[str, list[Ticks]]:
        marks = {name: [start] for name, start in (self.sections | {START: 0, END: self.length}).items()}
        marks |= {name: self.clock.comings(ms) for name, ms in self.clip.marks.items()}
        if self._count and self.clip.tiers:
            start = self.sections[self.clip.tiers.section]
            marks |= {name: [start + time for time in times] for name, times in self._count.marks().items()}
        return {name: [time for time in times if time < NEVER] for name, times in marks.items()}

    @cached_property
    def sounds(self) -> list[SoundCue]:
        cues = []
        for sound in self.clip.sounds.values():
            ends = [] if sound.until is None else self.comings(sound.until)
            for start in self.comings(sound.at):
                otherwise = self.length if sound.loop or sound.until is not None else NEVER
                stop = next((end for end in ends if end > start), otherwise)
                fade = from_ms(sound.fade_out_ms)
                cues.append(SoundCue(sound.key, start, stop, sound.loop, sound.gain, fade_out=fade))
        return sorted(cues, key=lambda cue: cue.start)

    @cached_property
    def curves(self) -> dict[str, dict[str, dict[str, Curve]]]:
        """By layer, by property, and by the mark that it starts on, which is empty for a plain track."""
        curves: dict[str, dict[str, dict[str, Curve]]] = {}
        for text, track in self.clip.tracks.items():
            name = TrackName.of(text)
            basis = (
                name,
                self.clip.layers[name.layer],
                self.given,
                name.property == "place" and self.stage.spots,
            )
            curve = track.derived("curve", basis, self._curve, name, track)
            curves.setdefault(name.layer, {}).setdefault(name.property, {})[name.mark] = curve
        return curves

    def emitter(self, name: str) -> EmitterLayer:
        """Fast Play hurries one that flies, whose particles would otherwise arrive after the clip's end."""
        if name not in self._emitters:
            layer, project = self.clip.layers[name], self.stage.project
            assert layer.emitter
            preset, pace = project.presets[layer.emitter.preset], self._pace if layer.flies else 1
            self._emitters[name] = EmitterLayer(self, name, preset, project.settings.display_hz, pace)
        return self._emitters[name]

    def skeleton(self, name: str) -> SkeletonLayer:
        if name not in self._skeletons:
            own = self.clip.skeletons()[name]
            facts = self.stage.project.assets.assets[own.asset].facts
            assert facts
            self._skeletons[name] = SkeletonLayer(self, own, facts, self._pace)
        return self._skeletons[name]

    def rest(self, layer: str, name: str) -> Any:
        own = property_of(found := self.clip.layers[layer], name)
        return self.filled(rest_value(found, name, self._portrait), own.type if own else "number")

    def value(self, layer: str, name: str, time: Ticks, first: float | None = None) -> Any:
        """`first` is where a stage layer was when the clip began."""
        curves = self.curves.get(layer, {}).get(name, {})
        value = self.unmarked(layer, name, time, first)
        return self._with_marks(layer, name, time, value) if len(curves) > ("" in curves) else value

    def unmarked(self, layer: str, name: str, time: Ticks, first: float | None = None) -> Any:
        """Without the tracks that start on marks."""
        if (plain := self.curves.get(layer, {}).get(name, {}).get("")) is None:
            return self.rest(layer, name)
        value = plain.at(self._key_time(plain, time), first)
        if plain.track.shake:
            return self.rest(layer, name) + value * self.wobble(layer, name, plain, time)
        return value

    def filled(self, value: object, kind: ValueType = "number") -> Any:
        """A stored value as it is played: a colour as a number, and a place as a complex number."""
        if isinstance(value, Bound):
            given = self.arguments[value.parameter]
            value = given * value.times + value.plus if isinstance(given, int | float) else given
        if kind == "colour":
            return _colour(str(value))
        if kind == "place" and isinstance(value, str):
            if value not in self.stage.spots:
                raise InputError(f"there is no stage layer {value!r} to go to", file_of("clips", self.name))
            return complex(self.stage.spots[value].x, self.stage.spots[value].y)
        return complex(*value) if isinstance(value, tuple) else value

    def worded(self, words: str, time: Ticks, roll: float = 1, first: float = 0) -> str:
        """With each mention filled in. Amounts and numbers are `roll` of the way up from `first`."""
        currency = self.stage.project.settings.currency

        def said(found: Match[str]) -> str:
            value: Any
            if found[1] in self.arguments:
                value, is_money = self.arguments[found[1]], self.clip.parameters[found[1]].type == "money"
            else:
                value, is_money = self._counted(time)[found[1]], found[1] == COUNT
            if roll != 1 and isinstance(value, int | float):
                value = int(first + (value - first) * roll)
            if is_money:
                return (currency.digits if found[2] else currency.show)(int(value))
            if isinstance(value, int | float):
                return f"{value:.12g}" if roll == 1 else str(value)
            return value if isinstance(value, str) else "{:g}, {:g}".format(*value)

        return MENTION.sub(said, words) if "{" in words else words

    def roles_in(self, words: str, time: Ticks, roll: float = 1) -> tuple[tuple[str, str], ...]:
        """Each mentioned parameter that has a role, with the text that it becomes."""
        found = ((self.clip.parameters.get(each[1]), each[0]) for each in MENTION.finditer(words))
        return tuple((own.role, self.worded(text, time, roll)) for own, text in found if own and own.role)

    def after_mark(self, mark: str, ms: float) -> list[Ticks]:
        """When a track that starts on the mark comes to that key time."""
        return [time + from_ms(ms) // self._pace for time in self.comings(mark)]

    def _curve(self, name: TrackName, track: Track) -> Curve:
        own = property_of(layer := self.clip.layers[name.layer], name.property)
        assert own
        keys = (self._portrait and track.portrait) or track.keys
        values = [self.filled(key.value, own.type) for key in keys]
        differs = self._portrait and name.property in layer.portrait
        if differs and keys is track.keys and not (name.mark or track.shake):
            usual = self.filled(rest_value(layer, name.property), own.type)
            values = _carried(values, usual, self.rest(name.layer, name.property), own.joining)
        return Curve(track, keys, values, own.type)

    def _counted(self, time: Ticks) -> dict[str, int | str]:
        assert self._count and self.clip.tiers
        return dict(
            zip((COUNT, TIER), self._count.at(time - self.sections[self.clip.tiers.section]), strict=True)
        )

    def comings(self, moment: float | str) -> list[Ticks]:
        if not isinstance(moment, str):
            return self.clock.comings(moment)
        # Events and arrivals are worked out from the other marks.
        if moment not in self._timed_marks and is_event_mark(self.clip, moment):
            return self.event_marks.get(moment, [])
        is_arrival = moment not in self._timed_marks and moment.endswith((ARRIVE, DONE))
        return (self._arrival_marks if is_arrival else self._timed_marks).get(moment, [])

    def _key_time(self, curve: Curve, time: Ticks) -> float:
        """A track that repeats keeps its own pace, however its sections are stretched."""
        if curve.cycles and (begun := self.clock.comings(curve.times[0])[:1]):
            return curve.within_a_pass((time - begun[0]) * self._pace / MS)
        return self.clock.key_time(time)

    def wobble(self, layer: str, name: str, curve: Curve, time: Ticks) -> float:
        assert curve.track.shake
        # A wave stretches with its keys, and noise stays as quick as it was made.
        ms = self._key_time(curve, time) if curve.track.shake.wave == "sine" else time / MS
        return wobble(curve.track.shake, zlib.crc32(f"{self.seed}|{layer}.{name}".encode()), ms)

    def _with_marks(self, layer: str, name: str, time: Ticks, value: Any) -> Any:
        own, started = property_of(self.clip.layers[layer], name), []
        assert own
        for mark, curve in self.curves[layer][name].items():
            if count := bisect_right(times := self.comings(mark), time):
                started.append((times[count - 1], mark, curve))
        for start, _, curve in sorted(started):
            since = (time - start) * self._pace / MS
            ms = curve.within_a_pass(since - curve.times[0]) if curve.cycles else since
            change = curve.at(ms, int(own.joining == "multiply"))  # "Wherever it is" changes nothing.
            if curve.track.shake:
                value += change * self.wobble(layer, name, curve, time)
            elif own.joining == "replace":
                value = change
            else:
                value = value + change if own.joining == "add" else value * change
        return value


def _colour(text: str) -> int:
    """A parameter may hold any text. What is no colour is white."""
    try:
        return int(text.removeprefix("#"), 16) & 0xFFFFFF
    except ValueError:
        return 0xFFFFFF


def _carried(values: list[Any], usual: Any, own: Any, joining: str) -> list[Any]:
    """Keys with none of their own for portrait go along with the layer's rest there."""
    if joining == "add":
        return [None if value is None else value + own - usual for value in values]
    if joining == "multiply" and usual:
        return [None if value is None else value * own / usual for value in values]
    return values
