"""Turns the timing table's rows into sounds, emitters and clips with exact intervals."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from studio.audio.cue import SoundCue
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.project import Project
from studio.project.timing import CueRow, Root
from studio.timeline.clip_marks import on_marks
from studio.timeline.clips.cued import ClipCue, CuedClip
from studio.timeline.clips.run import Stage
from studio.timeline.firings import HEARD, SEEN, Firing, firings, fits, turn, wanted_by
from studio.timeline.log import Echo, Skip, Switches, Take
from studio.timeline.log_reader import LogReader
from studio.timeline.phases import Phase

_MOST_ROUNDS = 32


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


class Cues:
    """Sounds are most of a round's cues, and no frame waits for them."""

    def __init__(self, stage: Stage, phases: Sequence[Phase], log: LogReader, take: Take) -> None:
        self._stage, self._sheet = stage, partial(CueSheet, stage.project, phases, log, take)
        self._from = (
            next(entry.at or 0 for entry in take.log if entry.kind == "press") if take.opening else -NEVER
        )
        self.on_marks: list[Firing] = []
        """Of the rows that hang on the marks of clips."""
        self.seen = self._sheet(SEEN, [])
        roots, rows = stage.project.timing.roots(), stage.project.timing.cues
        hung = [
            (row, root) for row in rows if (root := roots[row.id]).clip_mark and fits(root, take.orientation)
        ]
        # Such a row may play or stop a clip, and so bring or move later marks.
        for _ in range(_MOST_ROUNDS if hung else 0):
            found = sorted(self._on_marks(hung), key=turn)
            before, self.on_marks = self.on_marks, found
            if _seen(found) == _seen(before):
                break
            self.seen = self._sheet(SEEN, found)

    @cached_property
    def heard(self) -> "CueSheet":
        return self._sheet(HEARD, self.on_marks)

    def _on_marks(self, hung: Sequence[tuple[CueRow, Root]]) -> Iterator[Firing]:
        clips = self._stage.project.clips
        for position, cue in enumerate(self.seen.clips):
            rows = [each for each in hung if each[1].clip_row == cue.row]
            if not rows or cue.overtaken:
                continue
            played, began = CuedClip(self._stage, cue, None, ""), self.seen.began["clip", position]
            for row, root in rows:
                wanted = wanted_by(root, self._stage.project)
                own = clips[row.clip] if row.clip and row.begins else None
                if wanted is None or wanted.holds(began.phase):
                    for firing in on_marks(row, own, root, played, began):
                        time = max(firing.time, began.phase.tier_known_at) if wanted else firing.time
                        if time >= self._from:  # What came earlier has its echo.
                            yield firing._replace(time=time)


def _seen(fired: Sequence[Firing]) -> list[tuple[Ticks, str, Ticks]]:
    return [(each.time, each.row.id, each.overtaken_by) for each in fired if each.row.subject in SEEN]


class CueSheet:
    """Plays the firings through once, with the skips and switches that cut things short."""

    def __init__(
        self,
        project: Project,
        phases: Sequence[Phase],
        log: LogReader,
        take: Take,
        subjects: Collection[str],
        on_marks: Sequence[Firing],
    ) -> None:
        timing, self._clips = project.timing, project.clips
        self.sounds: list[SoundCue] = []
        self.emitters: list[EmitterCue] = []
        self.clips: list[ClipCue] = []
        self.began: dict[tuple[str, int], Firing] = {}
        """What began each cue, by its subject and its position in that subject's list."""
        self._seed, self._log, self._first_path = take.seed, log, timing.first_path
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
        self.firings = firings(project, phases, take.orientation, subjects)
        if hung := [each for each in on_marks if each.row.subject in subjects]:
            self.firings = sorted([*self.firings, *hung], key=turn)
        self._interruptions = {phase.skipped_at for phase in phases if phase.interrupted}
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
                phase.tier, phase.amounts = echo.tier, echo.amounts
                phase.at_or_below_stake = echo.at_or_below_stake
                firing = Firing(wager + echo.at, row, phase, echo.repeat, echo.overtaken_by)
                if echo.at >= 0:
                    pending.append(firing)
                elif row.begins:
                    self._catch_up(row, self._begin(firing), echo, wager)
        return pending

    def _catch_up(self, row: CueRow, position: int, echo: Echo, wager: Ticks) -> None:
        if row.clip:
            cue = self.clips[position]
            stop = cue.stop if echo.stopped is None else wager + echo.stopped
            self.clips[position] = replace(cue, stop=stop, fast=echo.fast, firsts=echo.firsts)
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
        if row.action != "play_sound":
            # Otherwise what has no row to end it would pile up, round after round.
            self._apply_ending(firing)
        if subject == "sound":
            position = len(self.sounds)
            fades = from_ms(row.fade_in_ms), from_ms(row.fade_out_ms)
            loop = row.action == "loop_sound"
            self.sounds.append(SoundCue(row.target, time, NEVER, loop, row.gain, *fades, row=row.id))
        else:
            position = len(self.emitters)
            self.emitters.append(
                EmitterCue(row.target, self._seed_of(firing), time, row=row.id, focus=phase.focus)
            )
            self._emitting[row.target][position] = firing
        self._running[subject, row.target][position] = self.began[subject, position] = firing
        return position

    def _begin_clip(self, firing: Firing, clip: str) -> int:
        time, row, phase = firing.time, firing.row, firing.phase
        running = self._running["clip", row.target]
        for position, began in list(running.items()):
            if began.row.clip == clip and began.phase.start <= phase.start:
                self.clips[position] = replace(self.clips[position], hide=time)
                del running[position]
        arguments, fast = {**phase.amounts, **row.arguments}, self._log.switches_at(time).fast
        # One that ends in a loop has nothing to go on to, so it loops even if no row stops it.
        goes_on = (row.target, clip) in self._stopped_clips or self._clips[clip].sections[-1].fill == "loop"
        cue = ClipCue(
            row.target, clip, time, self._seed_of(firing), arguments, fast, NEVER if goes_on else None
        )
        if firing.overtaken_by:
            cue = replace(cue, stop=time, overtaken=True)
        position = len(self.clips)
        self.clips.append(replace(cue, row=row.id, focus=phase.focus))
        running[position] = self.began["clip", position] = firing
        return position

    def _seed_of(self, firing: Firing) -> int:
        path = self._first_path(firing.phase.path)
        return zlib.crc32(f"{self._seed}|{path}|{firing.row.id}|{firing.repeat}".encode())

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
            stop = time if cue.stop == NEVER else cue.stop
            self.clips[position] = replace(cue, skip=time, stop=stop, interrupted=time in self._interruptions)
        else:
            self.emitters[position] = replace(self.emitters[position], hide=time)
            self._emitting[row.target].pop(position, None)
