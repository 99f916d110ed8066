"""Turns the timing table's rows into sounds and emitters with exact intervals."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from studio.audio.cue import SoundCue
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.timing import CueRow, Timing
from studio.timeline.log_reader import LogReader
from studio.timeline.phases import Phase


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


class Firing(NamedTuple):
    """A row taking effect, for the `repeat`th time in a phase."""

    time: Ticks
    row: CueRow
    phase: Phase
    repeat: int


def firings(timing: Timing, phases: Sequence[Phase]) -> list[Firing]:
    """In order of time, then of phase, then of the table."""
    roots, rows_by_phase = timing.roots(), defaultdict(list)
    for row in timing.cues:
        rows_by_phase[roots[row.id].phase].append(row)
    found = [
        firing
        for phase in phases
        for row in rows_by_phase[phase.name]
        for firing in _fire(row, phase, roots[row.id].mark, from_ms(roots[row.id].offset_ms))
    ]
    return sorted(found, key=lambda firing: firing.time)


def _fire(row: CueRow, phase: Phase, mark_name: str, offset: Ticks) -> Iterator[Firing]:
    for count, mark in enumerate(phase.marks.get(mark_name, ())):
        time = max(mark.time + offset, mark.known_at)
        if phase.skipped_at is not None and time >= phase.skipped_at:
            if mark_name == "end" and offset >= 0 and not phase.passed_over:
                time = phase.end + offset
            elif row.begins:
                continue
        yield Firing(time, row, phase, count)


class _Running(NamedTuple):
    position: int
    began: Firing


class CueSheet:
    """Plays the firings through once, with the skips and switches that cut things short."""

    def __init__(self, timing: Timing, phases: Sequence[Phase], log: LogReader, seed: int) -> None:
        self.sounds: list[SoundCue] = []
        self.emitters: list[EmitterCue] = []
        self._seed = seed
        self._running: dict[tuple[str, str], list[_Running]] = defaultdict(list)
        skips = [
            (phase.skipped_at, None)
            for phase in phases
            if phase.skipped_at is not None and not phase.passed_over
        ]
        switches = [(entry.at, entry.switches) for entry in log.switch_entries]
        fired = [(firing.time, firing) for firing in firings(timing, phases)]
        for time, event in sorted([*skips, *switches, *fired], key=lambda pair: pair[0]):
            if not isinstance(event, Firing):
                for running in [each for group in self._running.values() for each in group]:
                    row = running.began.row
                    if row.on_skip == "cut" if event is None else event.silences(row.subject):
                        self._end(running, time)
            elif not event.row.begins:
                self._apply_ending(event)
            elif not log.switches_at(time).silences(event.row.subject):
                self._begin(event)

    def _begin(self, firing: Firing) -> None:
        row = firing.row
        if row.action != "play_sound":
            # Otherwise a loop or an emitter with no stop row would pile up, round after round.
            self._apply_ending(firing)
        if row.subject == "sound":
            position = len(self.sounds)
            self.sounds.append(SoundCue(row.target, firing.time, loop=row.action == "loop_sound", row=row.id))
        else:
            position = len(self.emitters)
            seed = zlib.crc32(f"{self._seed}|{firing.phase.path}|{row.id}|{firing.repeat}".encode())
            self.emitters.append(
                EmitterCue(row.target, seed, firing.time, row=row.id, focus=firing.phase.focus)
            )
        self._running[row.subject, row.target].append(_Running(position, firing))

    def _apply_ending(self, firing: Firing) -> None:
        row = firing.row
        for running in list(self._running[row.subject, row.target]):
            if running.began.phase.start > firing.phase.start:
                continue  # A stop left over from a skipped phase must not reach a later phase's effect.
            if row.subject == "sound" or row.action == "hide_emitter":
                self._end(running, firing.time)
            elif self.emitters[running.position].stop == NEVER:
                self.emitters[running.position] = replace(self.emitters[running.position], stop=firing.time)

    def _end(self, running: _Running, time: Ticks) -> None:
        row, position = running.began.row, running.position
        self._running[row.subject, row.target].remove(running)
        if row.subject == "sound":
            self.sounds[position] = replace(self.sounds[position], stop=time)
        else:
            self.emitters[position] = replace(self.emitters[position], hide=time)
