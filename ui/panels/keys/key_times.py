"""Where on the ruler, which counts key time, a clip's marks and its tracks' keys lie."""

from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from studio.base.time import NEVER
from studio.project.changes.clip_timing import section_edges
from studio.project.changes.keys import keys_of
from studio.project.clips.timing import END, START
from studio.project.clips.tracks import FOREVER, HOLD, Key, Track, TrackName
from studio.timeline.clips.curves import Curve
from studio.timeline.clips.run import Run

_MOST_PASSES = 200


class Lane(NamedTuple):
    """A track that starts on a mark counts from there, and keeps its pace in a stretched section."""

    origin: float = 0
    pace: float = 1

    def on_ruler(self, ms: float) -> float:
        return self.origin + ms * self.pace

    def own(self, ruler_ms: float) -> float:
        return round((ruler_ms - self.origin) / self.pace, 3)


class KeyTimes:
    def __init__(self, run: Run) -> None:
        self.run, self.clip = run, run.clip
        self.edges = section_edges(run.clip)
        self._lanes = {"": Lane()}

    @cached_property
    def marks(self) -> dict[str, list[float]]:
        """Each coming of every mark, the sections' starts among them."""
        marks = {
            name: sorted({round(self.run.clock.key_time(time), 2) for time in times})
            for name, times in self.run.marks.items()
        }
        starts = zip((each.name for each in self.clip.sections), self.edges, strict=False)
        fixed = {START: 0, END: self.edges[-1], **dict(starts), **self.clip.marks}
        return marks | {name: [ms] for name, ms in fixed.items()}

    @cached_property
    def drawn_marks(self) -> list[tuple[float, str]]:
        """In order. Of those that playing gives, such as the tiers', one at each time."""
        unseen = {START, END, *(each.name for each in self.clip.sections), *self.clip.marks}
        given = {
            ms: name
            for name, times in sorted(self.marks.items(), key=lambda each: -len(each[1]))
            for ms in times[:_MOST_PASSES]
            if name not in unseen
        }
        return sorted([*given.items(), *((ms, name) for name, ms in self.clip.marks.items())])

    @cached_property
    def last_ms(self) -> float:
        """The clip's end, or whatever lies beyond it."""
        return self._last_of(self.clip.tracks)

    @cached_property
    def fitted_ms(self) -> float:
        """A slow turn may repeat over a time far longer than the clip, which would be squeezed to fit it."""
        return self._last_of({name: track for name, track in self.clip.tracks.items() if not track.repeat})

    def _last_of(self, tracks: Mapping[str, Track]) -> float:
        lasts = ((name, keys_of(track, self.run.stage.orientation)[-1].ms) for name, track in tracks.items())
        keys = (self.lane(name).on_ruler(ms) if "@" in name else ms for name, ms in lasts)
        sounds = (ms for each in self.clip.sounds.values() for ms in self.comings(each.at))
        return max((self.edges[-1], *self.clip.marks.values(), *keys, *sounds))

    def comings(self, moment: float | str) -> list[float]:
        return self.marks.get(moment, []) if isinstance(moment, str) else [moment]

    def keys(self, track: str) -> tuple[Key, ...]:
        return keys_of(self.clip.tracks[track], self.run.stage.orientation)

    def lane(self, track: str) -> Lane:
        if (mark := track.partition("@")[2]) not in self._lanes:
            origin, pace = next(iter(self.comings(mark)), 0), 1.0
            if times := self.run.marks.get(mark):
                key_time = self.run.clock.key_time
                pace = round(key_time(self.run.after_mark(mark, 1)[0]) - key_time(times[0]), 5)
            self._lanes[mark] = Lane(origin, pace if pace > 0 else 1)
        return self._lanes[mark]

    def ms_of(self, track: str, index: int) -> float:
        return self.lane(track).on_ruler(self.keys(track)[index].ms)

    def times(self, track: str) -> list[float]:
        origin, pace = self.lane(track)
        return [origin + key.ms * pace for key in self.keys(track)]

    def ghosts(self, track: str, first: float, last: float) -> list[float]:
        """Where its keys come again between those times: in repeats, and at its mark's later comings."""
        found, times, again = self.clip.tracks[track], self.times(track), list[float]()
        offsets = [key.ms - self.keys(track)[0].ms for key in self.keys(track)]
        if (length := offsets[-1]) and (found.repeat or found.yoyo):
            offsets += [2 * length - ms for ms in offsets[-2::-1]] if found.yoyo else []
            period, begun = offsets[-1], self.played_ms(times[0])
            lowest, highest = (int((self.played_ms(ms) - begun) // period) for ms in (first, last))
            seen = range(
                max(lowest, 0), (highest if found.repeat == FOREVER else min(highest, found.repeat)) + 1
            )
            played = [begun + ms + each * period for each in seen[:_MOST_PASSES] for ms in offsets]
            played = [ms for ms in played if begun + length < ms <= self._played_edges[-1]]
            again = np.interp(played, self._played_edges, self.edges).tolist()
        comings = self.comings(TrackName.of(track).mark)[:_MOST_PASSES]
        return again + [ms + later - comings[0] for later in comings[1:] for ms in times]

    def played_ms(self, ruler_ms: float) -> float:
        """For how long the clip has played there, which is what repeats go by."""
        return float(np.interp(ruler_ms, self.edges, self._played_edges))

    @cached_property
    def _played_edges(self) -> list[float]:
        """Of a looping section, or one that goes on for good, the ruler shows one pass."""
        per_ms = self.run.after_mark(START, 1)[0]
        lengths = (
            section.ms if section.fill == "loop" or end >= NEVER else (end - start) / per_ms
            for section, (start, end) in zip(self.clip.sections, pairwise(self.run.clock.starts), strict=True)
        )
        return [*accumulate(lengths, initial=0.0)]

    def curve(self, track: str) -> Curve:
        name = TrackName.of(track)
        return self.run.curves[name.layer][name.property][name.mark]

    def value_at(self, track: str, ms: float) -> Any:
        """What a new key at that time of the track's own would hold, to leave the layer there as it is."""
        curve = self.curve(track)
        after = sum(time <= ms for time in curve.times)
        left, right = curve.keys[max(after - 1, 0)], curve.keys[min(after, len(curve.keys) - 1)]
        is_held = left.value == right.value or right.ease == HOLD or curve.kind in ("flag", "words")
        if (
            is_held
            and left.value is not None
            and not (curve.kind == "number" and isinstance(left.value, float))
        ):
            return left.value
        value = curve.at(ms, self.run.rest(*TrackName.of(track)[:2]) if curve.values[0] is None else None)
        if curve.kind == "place":
            return round(value.real, 2), round(value.imag, 2)
        return f"#{value:06x}" if curve.kind == "colour" else round(value, 4)
