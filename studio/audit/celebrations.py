"""What a round presents that belongs to a win: its sounds, and whatever is more than the amount."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from studio.base.time import Ticks, from_ms
from studio.project.branches import reachable_steps, steps_from
from studio.project.clips.clip import Clip
from studio.project.clips.tracks import TrackName
from studio.project.edits import ValuePath
from studio.project.flow.facts import Facts
from studio.project.flow.files import Routine
from studio.project.flow.parts.reels import REACT, SHOW_WINS
from studio.project.flow.steps import ActionStep, AnyStep, ClipStep, PhaseStep
from studio.project.project import Project
from studio.project.symbols import STATES
from studio.project.timing import CueRow
from studio.project.win_phases import win_phases
from studio.timeline.firings import firings, wanted_by
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline


class Celebration(NamedTuple):
    phase: str
    words: str
    """What it does, such as `starts the particles 'coins'`."""
    path: ValuePath
    """Of the row, clip or value that brings it."""


def celebrations_of(project: Project) -> "Celebrations":
    basis = project.outline, project.clips, project.settings, project.symbols
    return project.timing.derived("celebrations", basis, Celebrations, project)


class Celebrations:
    """All that can be known without a round is worked out once, and a phase's rows once for each result."""

    def __init__(self, project: Project) -> None:
        self._project, self._wins = project, win_phases(project)
        self._numbers = {row.id: number for number, row in enumerate(project.timing.cues)}
        roots = project.timing.roots()
        self._rows = {row.id: row for row in project.timing.cues if row.begins and self._is_for_a_win(row)}
        self._phases = self._wins | {roots[name].phase for name in self._rows}
        above, below = (_steps_by_phase(project, self._wins, each) for each in (False, True))
        self._win_sounds = {*self._sounds_of(above, False)}
        self.own_sounds = {*self._sounds_of(below, True)} - self._win_sounds
        """Those that only a return at or below the stake has."""
        self._lines = {name for name, steps in below.items() if _actions(steps, SHOW_WINS)}
        self._symbols = {name: self._symbol_clips(steps) for name, steps in below.items()}
        self._of_rows: dict[object, list[Celebration]] = {}
        self._effects: dict[str, str] = {}

    def in_round(self, timeline: Timeline, brief_lines_ms: int) -> list[Celebration]:
        """Of its last round, which returns no more than its stake."""
        wager = timeline.wagers[-1]
        phases = [each for each in timeline.phases if each.name in self._phases and each.start >= wager]
        if not phases:
            return []
        found: list[Celebration] = []
        for phase in phases:
            found += self._from_rows(phase)
            found += self._from_symbols(timeline, phase)
            if phase.name in self._lines and phase.end - phase.start > from_ms(brief_lines_ms):
                words = f"shows its win lines for more than {brief_lines_ms / 1000:g} s"
                found.append(Celebration(phase.name, words, ("timing", "phases", phase.name)))
        for firing in timeline.cues.on_marks:
            if firing.time >= wager:
                found += self._from_row(firing.row, firing.phase.name)
        for clip in timeline.flow_clips:
            if self._effect(clip.name) and (name := _win_at(timeline, clip.start, self._wins)):
                found += self._from_clip(clip.name, name, ("clips", clip.name))
        return [*dict.fromkeys(found)]

    def _is_for_a_win(self, row: CueRow) -> bool:
        root = self._project.timing.roots()[row.id]
        return root.phase in self._wins or any(
            (each.tiers and "none" not in each.tiers) or each.returns in ("at_or_below_stake", "subdued")
            for each in root.conditions
        )

    def _sounds_of(self, steps: dict[str, list[AnyStep]], at_or_below_stake: bool) -> Iterator[str]:
        project, roots = self._project, self._project.timing.roots()
        clips = [step.clip for each in steps.values() for step in each if isinstance(step, ClipStep)]
        clips += (name for each in steps.values() for name in self._symbol_clips(each))
        for row in self._rows.values():
            root = roots[row.id]
            wanted, is_played = wanted_by(root, project), root.phase in steps or root.phase not in self._wins
            if is_played and (wanted is None or at_or_below_stake in wanted.returns):
                clips += [row.clip] if row.clip else []
                yield from [row.target] if row.starts_sound else ()
        for clip in (project.clips[name] for name in clips if name in project.clips):
            yield from (sound.key for sound in clip.sounds.values())

    def _symbol_clips(self, steps: list[AnyStep]) -> list[str]:
        project = self._project
        states = (project.outline.arguments_of(step)["state"] for step in _actions(steps, SHOW_WINS, REACT))
        return [
            name
            for state in states
            if state in STATES
            for name in project.symbols.clips_for(state, project.clips)
        ]

    def _from_rows(self, phase: Phase) -> list[Celebration]:
        marks = tuple([name for name, times in phase.marks.items() if times])
        if (key := (phase.name, phase.tier, phase.at_or_below_stake, marks)) not in self._of_rows:
            fired = firings(self._project, [replace(phase, skipped_at=None)])
            self._of_rows[key] = [each for firing in fired for each in self._from_row(firing.row, phase.name)]
        return self._of_rows[key]

    def _from_row(self, row: CueRow, phase: str) -> Iterator[Celebration]:
        if row.id not in self._rows:
            return
        path = ("timing", "cues", self._numbers[row.id])
        if row.clip:
            yield from self._from_clip(row.clip, phase, path)
        elif row.subject == "emitter":
            yield Celebration(phase, f"starts the particles {row.target!r}", path)
        elif row.gain and row.action == "loop_sound":
            yield Celebration(phase, f"loops the sound {row.target!r}", path)
        elif row.gain and row.target in self._win_sounds:
            yield Celebration(phase, f"plays a win's sound, {row.target!r}", path)

    def _from_clip(self, clip: str, phase: str, path: ValuePath) -> Iterator[Celebration]:
        if effect := self._effect(clip):
            yield Celebration(phase, f"plays the clip {clip!r}, which {effect}", path)

    def _from_symbols(self, timeline: Timeline, phase: Phase) -> Iterator[Celebration]:
        clips = self._symbols.get(phase.name, ())
        if not (festive := {name for name in clips if self._effect(name)}):
            return
        # Only the stage can tell which symbols won, where some have an effect and others none.
        if festive == {*clips} or any(
            each.drawing.run.name in festive for each in timeline.drawings_at(phase.start)
        ):
            yield Celebration(phase.name, "plays symbols' clips with light, particles or sound", ("symbols",))

    def _effect(self, name: str) -> str:
        if name not in self._effects:
            self._effects[name] = _effect_of(self._project.clips[name], self._win_sounds)
        return self._effects[name]


def _effect_of(clip: Clip, win_sounds: set[str]) -> str:
    """What makes it more than words on a panel, or than a symbol that moves. Empty if nothing does."""
    layers = {name: layer for name, layer in clip.layers.items() if not _is_hidden(clip, name)}
    keyed = {TrackName.of(name).layer for name in clip.tracks}
    tests = {
        "counts up through the big-win tiers": clip.tiers is not None,
        "has particles": any(each.emitter for each in layers.values()),
        "has a win's sound": any(each.key in win_sounds or each.loop for each in clip.sounds.values()),
        "moves the stage": any(each.drives is not None for each in layers.values()),
        "adds light": any(each.blend in ("add", "screen") for each in layers.values()),
        "animates its art": "symbol" not in clip.parameters
        and any(
            each.skeleton or (each.picture and (name in keyed or len(each.picture.frames) > 1))
            for name, each in layers.items()
        ),
    }
    return next((words for words, holds in tests.items() if holds), "")


def _is_hidden(clip: Clip, name: str | None) -> bool:
    while name is not None and not clip.layers[name].hidden:
        name = clip.layers[name].parent
    return name is not None


def _win_at(timeline: Timeline, time: Ticks, wins: frozenset[str]) -> str | None:
    name = timeline.phase_at(time).name
    return name if name in wins and time >= timeline.wagers[-1] else None


def _actions(steps: list[AnyStep], *actions: str) -> list[ActionStep]:
    return [step for step in steps if isinstance(step, ActionStep) and step.do in actions]


def _steps_by_phase(
    project: Project, phases: frozenset[str], at_or_below_stake: bool
) -> dict[str, list[AnyStep]]:
    """Those that can play in each of these phases for such a return, with those of the routines called."""
    facts, found = Facts(project.facts(), at_or_below_stake), dict[str, list[AnyStep]]()
    for _, phase in reachable_steps(project, facts):
        if isinstance(phase, PhaseStep) and phase.phase in phases:
            inside = steps_from(project, [((), Routine(steps=phase.steps))], facts)
            found.setdefault(phase.phase, []).extend(step for _, step in inside)
    return found
