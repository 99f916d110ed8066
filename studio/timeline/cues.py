"""Turns the timing table's rows into sounds, emitters, images and tweens with exact intervals."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from studio.audio.cue import SoundCue
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.settings import Orientation
from studio.project.timing import PLAYS_AT_SKIP, CueRow, Timing
from studio.timeline.clips.cued import ClipCue
from studio.timeline.log import Echo, Skip, Switches, Take
from studio.timeline.log_reader import LogReader
from studio.timeline.phases import Phase
from studio.timeline.tweens import TweenCue

_SEEN, _HEARD = ("emitter", "image", "tween", "clip"), ("sound",)


@dataclass(frozen=True, slots=True)
class EmitterCue:
    """One fresh emitter, on the layer `name`. It may be hidden before its stop comes."""

    name: str
    seed: int
    start: Ticks
    stop: Ticks = NEVER
    hide: Ticks = NEVER
    row: str = ""
    focus: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class ImageCue:
    """One showing of the picture on the layer `name`."""

    name: str
    start: Ticks
    hide: Ticks = NEVER
    row: str = ""
    focus: tuple[float, float] | None = None


class Firing(NamedTuple):
    """A row taking effect, for the `repeat`th time in a phase."""

    time: Ticks
    row: CueRow
    phase: Phase
    repeat: int
    overtaken_by: Ticks = 0
    """For a tween that a skip came before: one more than how much later it was due."""


def firings(
    timing: Timing,
    phases: Sequence[Phase],
    orientation: Orientation | None = None,
    subjects: Collection[str] = _SEEN + _HEARD,
) -> list[Firing]:
    """In order of time, then of phase, then of the table. With no `orientation`, the rows of both fire."""
    roots, rows_by_phase = timing.roots(), defaultdict(list)
    for row in (row for row in timing.cues if row.subject in subjects):
        root = roots[row.id]
        if not orientation or all(each.orientation in (None, orientation) for each in root.conditions):
            tiers = [each.tiers for each in root.conditions if each.tiers]
            rows_by_phase[root.phase].append((row, root.mark, from_ms(root.offset_ms), tiers))
    found = [
        firing
        for phase in phases
        for row, mark, offset, tiers in rows_by_phase[phase.name]
        if not tiers or all(phase.tier in each for each in tiers)
        for firing in _fire(row, phase, mark, offset, phase.tier_known_at if tiers else -NEVER)
    ]
    found.sort(key=lambda firing: (firing.time, firing.phase.start, firing.overtaken_by))
    return found


def _fire(row: CueRow, phase: Phase, anchor: str, offset: Ticks, known_at: Ticks) -> Iterator[Firing]:
    plays_at_skip = row.on_skip in PLAYS_AT_SKIP and not (phase.interrupted or phase.passed_over)
    for count, mark in enumerate(phase.marks.get(anchor, ())):
        time, overtaken_by = max(mark.time + offset, mark.known_at, known_at), 0
        if phase.skipped_at is not None and time >= phase.skipped_at:
            if anchor == "end" and offset >= 0 and not phase.passed_over:
                time = max(phase.end + offset, known_at)
            elif row.tween:
                time, overtaken_by = max(phase.skipped_at, known_at), time - phase.skipped_at + 1
            elif plays_at_skip:
                time, plays_at_skip = max(phase.skipped_at, known_at), row.on_skip == "play_each"
            elif row.begins:
                continue
        yield Firing(time, row, phase, count, overtaken_by)


class Cues:
    """Sounds are most of a round's cues, and no frame waits for them."""

    def __init__(self, timing: Timing, phases: Sequence[Phase], log: LogReader, take: Take) -> None:
        self._sheet = partial(CueSheet, timing, phases, log, take)
        self.seen = self._sheet(_SEEN)

    @cached_property
    def heard(self) -> "CueSheet":
        return self._sheet(_HEARD)


class CueSheet:
    """Plays the firings through once, with the skips and switches that cut things short."""

    def __init__(
        self, timing: Timing, phases: Sequence[Phase], log: LogReader, take: Take, subjects: Collection[str]
    ) -> None:
        self.sounds: list[SoundCue] = []
        self.emitters: list[EmitterCue] = []
        self.images: list[ImageCue] = []
        self.tweens: list[TweenCue] = []
        self.clips: list[ClipCue] = []
        self.began: dict[tuple[str, int], Firing] = {}
        """What began each cue, by its subject and its position in that subject's list."""
        self._seed, self._log = take.seed, log
        self._stopped_clips = {(row.target, row.clip) for row in timing.cues if row.action == "stop_clip"}
        self._unmuted_from = 0
        self._running: dict[tuple[str, str], dict[int, Firing]] = defaultdict(dict)
        """By subject and target, then by position in the subject's list."""
        self._emitting: dict[str, dict[int, Firing]] = defaultdict(dict)
        skips = [
            (phase.skipped_at, None)
            for phase in phases
            if phase.skipped_at is not None and not phase.passed_over
        ]
        switches = [(entry.at, entry.switches) for entry in log.switch_entries]
        self.firings = firings(timing, phases, take.orientation, subjects)
        if take.clip and "clip" in subjects:
            skip = min((each.at for each in take.log if isinstance(each, Skip)), default=NEVER)
            name, arguments, fast = take.clip.name, take.clip.arguments, take.switches.fast
            self.clips.append(ClipCue("", name, 0, take.seed, arguments, fast, skip=skip))
        if take.opening:
            wager = next(entry.at or 0 for entry in take.log if entry.kind == "press")
            rows = {row.id: row for row in timing.cues if row.subject in subjects}
            self.firings[:0] = self._take_over(rows, take.opening.echoes, wager)
        fired = [(firing.time, firing) for firing in self.firings]
        for time, event in sorted([*skips, *switches, *fired], key=lambda pair: pair[0]):
            if not isinstance(event, Firing):
                self._cut(time, event)
            elif not event.row.begins:
                self._apply_ending(event)
            elif not log.switches_at(time).silences(event.row.subject):
                self._begin(event)

    def _take_over(self, rows: Mapping[str, CueRow], echoes: Sequence[Echo], wager: Ticks) -> list[Firing]:
        """Begin what still plays from earlier rounds, and give what is still to fire."""
        pending = []
        for echo in echoes:
            if row := rows.get(echo.row):
                phase = Phase("", echo.path, wager + echo.phase_start, focus=echo.focus)
                firing = Firing(wager + echo.at, row, phase, echo.repeat, echo.overtaken_by)
                if echo.at >= 0:
                    pending.append(firing)
                elif row.begins:
                    self._catch_up(row, self._begin(firing), echo, wager)
        return pending

    def _catch_up(self, row: CueRow, position: int, echo: Echo, wager: Ticks) -> None:
        if row.tween:
            starts: dict[str, object] = {
                channel: change.model_copy(update={"start": echo.firsts.get(channel, change.start)})
                for channel, change in row.tween.changes().items()
            }
            self.tweens[position] = replace(self.tweens[position], tween=row.tween.model_copy(update=starts))
        elif echo.stopped is not None and row.subject == "sound":
            self.sounds[position] = replace(self.sounds[position], muted=wager + echo.stopped)
        elif echo.stopped is not None and row.subject == "emitter":
            self.emitters[position] = replace(self.emitters[position], stop=wager + echo.stopped)
            del self._emitting[row.target][position]
        if echo.ended is not None:
            self._end(row, position, wager + echo.ended)

    def _cut(self, time: Ticks, switches: Switches | None) -> None:
        """At a change of the switches, or else at a skip."""
        for group in self._running.values():
            for position, (_, row, *_) in list(group.items()):
                if switches.silences(row.subject) if switches else row.on_skip == "cut":
                    self._end(row, position, time)
        if switches and switches.silences("sound"):
            for position in range(self._unmuted_from, len(self.sounds)):
                if (cue := self.sounds[position]).fade_out and cue.stop + cue.fade_out > time:
                    self.sounds[position] = replace(cue, muted=min(cue.muted, time))
            self._unmuted_from = len(self.sounds)

    def _begin(self, firing: Firing) -> int:
        time, row, phase = firing.time, firing.row, firing.phase
        subject = row.subject
        if row.clip:
            return self._begin_clip(firing, row.clip)
        if row.action not in ("play_sound", "tween"):
            # Otherwise what has no row to end it would pile up, round after round.
            self._apply_ending(firing)
        if row.tween:
            position = len(self.tweens)
            length = 0 if firing.overtaken_by else from_ms(row.tween.duration_ms)
            self.tweens.append(TweenCue(row.target, time, time + length, row.tween, row.id))
        elif subject == "sound":
            position = len(self.sounds)
            fades = from_ms(row.fade_in_ms), from_ms(row.fade_out_ms)
            loop = row.action == "loop_sound"
            self.sounds.append(SoundCue(row.target, time, NEVER, loop, row.gain, *fades, row=row.id))
        elif subject == "image":
            position = len(self.images)
            self.images.append(ImageCue(row.target, time, row=row.id, focus=phase.focus))
        else:
            position = len(self.emitters)
            seed = zlib.crc32(f"{self._seed}|{phase.path}|{row.id}|{firing.repeat}".encode())
            self.emitters.append(EmitterCue(row.target, seed, time, row=row.id, focus=phase.focus))
            self._emitting[row.target][position] = firing
        self._running[subject, row.target][position] = self.began[subject, position] = firing
        return position

    def _begin_clip(self, firing: Firing, clip: str) -> int:
        time, row, phase = firing.time, firing.row, firing.phase
        running = self._running["clip", row.target]
        for position, began in list(running.items()):
            if began.row.clip == clip:
                self.clips[position] = replace(self.clips[position], hide=time)
                del running[position]
        seed = zlib.crc32(f"{self._seed}|{phase.path}|{row.id}|{firing.repeat}".encode())
        arguments, fast = {**phase.amounts, **row.arguments}, self._log.switches_at(time).fast
        stop = NEVER if (row.target, clip) in self._stopped_clips else None
        position = len(self.clips)
        self.clips.append(
            ClipCue(row.target, clip, time, seed, arguments, fast, stop, row=row.id, focus=phase.focus)
        )
        running[position] = self.began["clip", position] = firing
        return position

    def _apply_ending(self, firing: Firing) -> None:
        row = firing.row
        coasts = row.action in ("start_emitter", "stop_emitter")
        group = self._emitting[row.target] if coasts else self._running[row.subject, row.target]
        for position, began in list(group.items()):
            if began.phase.start > firing.phase.start:
                continue  # A stop left over from a skipped phase must not reach a later phase's effect.
            if row.clip:
                if began.row.clip == row.clip and self.clips[position].stop == NEVER:
                    self.clips[position] = replace(self.clips[position], stop=firing.time)
            elif coasts:
                self.emitters[position] = replace(self.emitters[position], stop=firing.time)
                del group[position]
            else:
                self._end(row, position, firing.time)

    def _end(self, row: CueRow, position: int, time: Ticks) -> None:
        del self._running[row.subject, row.target][position]
        if row.subject == "sound":
            self.sounds[position] = replace(self.sounds[position], stop=time)
        elif row.subject == "clip":
            cue = self.clips[position]
            self.clips[position] = replace(cue, skip=time, stop=time if cue.stop == NEVER else cue.stop)
        elif row.subject == "image":
            self.images[position] = replace(self.images[position], hide=time)
        elif row.subject == "tween":
            self.tweens[position] = replace(self.tweens[position], end=min(self.tweens[position].end, time))
        else:
            self.emitters[position] = replace(self.emitters[position], hide=time)
            self._emitting[row.target].pop(position, None)
