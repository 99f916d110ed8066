"""What a range shows and plays, in time from its start, with gaps where assets and presets go.

It is the slow part of a fingerprint, and tuning a preset or saving over an image leaves it alone.
"""

import hashlib
import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from studio.audio.cue import SoundCue
from studio.audio.mixer import DECLICK
from studio.base.accents import composed
from studio.base.time import NEVER, Ticks, frame_count, frame_start
from studio.particles.changes import Change
from studio.particles.cues import played
from studio.project.assets import LABEL_FONT
from studio.skeletons.stance import Stance
from studio.timeline.clips.cued import ClipCue
from studio.timeline.cues import EmitterCue
from studio.timeline.nodes import Art, Label, Node, Particles
from studio.timeline.timeline import Timeline

LEAST_RATE = 60
"""A storyboard or a slow GIF stands for all the motion in its range."""
_UNSEEN = {"id", "layer", "depth", "press", "source", "origin", "roles"}
"""Depth shows only in the nodes' order."""
_AS_FIRST_CALLED = {"window": "clip"}
"""A field's name is in the fingerprints that are on record."""
_STEPS = 1e6
_OFF_CENTRE = 0.381966
"""Keeps the edges between steps away from round numbers, where a float's last bit would decide."""


class Outline(NamedTuple):
    digest: str
    assets: tuple[str, ...]
    """Keys of pictures and fonts, in order of first use."""
    emitters: tuple[str, ...]
    """Keys of `Project.every_emitter`, in the same way."""
    sounds: tuple[SoundCue, ...]
    """All that may be heard. Whether one that began earlier still rings depends on its file."""
    layers: tuple[str, ...]
    """Of the effects that start in it, which a storyboard names."""
    frames: dict[str, list[str]]
    """Those that it shows, by the picture's key."""
    characters: dict[str, str]
    """Those that it shows, by the font's key."""


def outline_of(timeline: Timeline, start: Ticks, end: Ticks, fps: int) -> Outline:
    entries = _entries(timeline, start, end)
    times = {time for _, time in entries}
    for rate in {fps, LEAST_RATE}:
        times.update(frame_start(index, rate) for index in range(frame_count(end - start, rate)))
    digest = hashlib.sha256(shape_of(timeline, start, end))
    spelling, shown = Spelling(), b""
    for time in sorted(times):
        if (frame := spelling.frame(timeline.frame(start + time))) != shown:
            digest.update(b"@%d" % time + frame)
            shown = frame
    sounds, layers = sounds_in(timeline, start, end, fps), effects_in(timeline, start, end)
    frames = {key: sorted(names) for key, names in spelling.frames.items()}
    characters = {key: "".join(sorted(chars)) for key, chars in spelling.characters.items()}
    assets, emitters = (*spelling.assets,), (*spelling.emitters,)
    return Outline(digest.hexdigest(), assets, emitters, sounds, layers, frames, characters)


def shape_of(timeline: Timeline, start: Ticks, end: Ticks) -> bytes:
    """The stage's size, the range's length, and when each phase begins."""
    size = timeline.size
    return repr((size.width, size.height, end - start, _entries(timeline, start, end))).encode()


def sounds_in(timeline: Timeline, start: Ticks, end: Ticks, fps: int) -> tuple[SoundCue, ...]:
    length = frame_start(frame_count(end - start, fps), fps)
    return tuple(
        replace(cue, start=cue.start - start, stop=cue.stop - start if cue.stop < start + length else NEVER)
        for cue in timeline.sounds
        if cue.start < min(start + length, cue.stop) and cue.stop + max(cue.fade_out, DECLICK) > start
    )


def effects_in(timeline: Timeline, start: Ticks, end: Ticks) -> tuple[str, ...]:
    effects: list[EmitterCue | ClipCue] = [*timeline.emitters, *(each.cue for each in timeline.drawn_clips)]
    return tuple(cue.name for cue in effects if start <= cue.start < end)


def _entries(timeline: Timeline, start: Ticks, end: Ticks) -> list[tuple[str, Ticks]]:
    phases = [phase for phase in timeline.phases if phase.start < end and phase.end > start]
    return [(timeline.project.timing.first_path(phase.name), max(phase.start - start, 0)) for phase in phases]


class Spelling:
    """Nodes as bytes, in which assets and emitters are numbered."""

    def __init__(self) -> None:
        self.assets: dict[str, int] = {}
        self.emitters: dict[str, int] = {}
        self.frames: dict[str, set[str]] = {}
        self.characters: dict[str, set[str]] = {}
        self._last: dict[str, tuple[Node, bytes]] = {}
        self._changes: dict[str, tuple[tuple[Change, ...], Any]] = {}

    def frame(self, nodes: Iterable[Node]) -> bytes:
        return b"".join(map(self._node, nodes))

    def _node(self, node: Node) -> bytes:
        last = self._last.get(node.id)
        if last is None or last[0] != node:
            last = self._last[node.id] = node, repr(self._fields(node, node.layer)).encode()
        return last[1]

    def _fields(self, value: Any, layer: str) -> list[Any]:
        """Defaults are left out, so that a new kind of field makes no old reference stale."""
        given, defaults = value._asdict(), value._field_defaults
        if isinstance(value, Art):
            given["key"] = self._number(self.assets, value.key)
            self.frames.setdefault(value.key, set()).add(value.frame)
        elif isinstance(value, Stance):
            given["key"] = self._number(self.assets, value.key)
        elif isinstance(value, Label):
            given["font"] = self._number(self.assets, value.font or LABEL_FONT)
            self.characters.setdefault(value.font or LABEL_FONT, set()).update(composed(value.text))
        elif isinstance(value, Particles):
            given["preset"] = self._number(self.emitters, value.source or layer)
            stops = (each.frame for each in played(value.preset, value.stop_step)[1] if each.call == "stop")
            given["stop_step"] = next((step for step in stops if step < value.step), None)
            # Earlier changes count in earlier frames too, but those may lie before the range.
            so_far = bisect_right(value.changes, value.step, key=attrgetter("step"))
            given["changes"] = self._digest(value.changes[:so_far], value.source or layer) if so_far else ()
        spelled = [(name, self._plain(each, layer)) for name, each in given.items() if name not in _UNSEEN]
        kept = [pair for pair in spelled if pair[1] != self._plain(defaults.get(pair[0], ...), layer)]
        return [type(value).__name__, [(_AS_FIRST_CALLED.get(name, name), each) for name, each in kept]]

    def _plain(self, value: Any, layer: str) -> Any:
        if isinstance(value, float | int):
            return math.floor(value * _STEPS + _OFF_CENTRE)
        if hasattr(value, "_fields"):
            return self._fields(value, layer)
        if isinstance(value, tuple):
            return [self._plain(each, layer) for each in value]
        return value

    def _digest(self, changes: tuple[Change, ...], emitter: str) -> str:
        """They grow from frame to frame, so only the new ones are spelled."""
        done, digest = self._changes.get(emitter, ((), hashlib.sha256()))
        if changes[: len(done)] != done:
            done, digest = (), hashlib.sha256()
        for change in changes[len(done) :]:
            digest.update(repr(self._plain(tuple(change), emitter)).encode())
        self._changes[emitter] = changes, digest
        return str(digest.hexdigest())

    @staticmethod
    def _number(numbers: dict[str, int], name: str) -> int:
        return numbers.setdefault(name, len(numbers))
