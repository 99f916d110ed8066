"""Letting the user see an effect straight after changing it."""

from collections.abc import Callable

from studio.base.time import Ticks
from studio.play.played_scenarios import shortest_scenario, showing_of
from studio.presets.focus import on_focus
from studio.project.edits import Changes
from studio.project.project import Project
from studio.timeline.timeline import Timeline
from ui.playback.transport import Transport
from ui.workbench import Workbench


def placed_for(project: Project, phase: str, layer: str, changes: Changes) -> Changes:
    """`changes`, which add `layer`, with it standing on the phase's focus if that has one."""
    showing = showing_of(project, phase)
    return on_focus(project, layer, changes) if showing and showing.phase.focus else changes


def play_emitter(bench: Workbench, layer: str) -> bool:
    """Play from its latest start, in another scenario if need be. False if none starts it."""
    return _play(bench, lambda timeline: [cue.start for cue in timeline.emitters if cue.name == layer])


def play_row(bench: Workbench, row: str) -> bool:
    """Play what a cue row starts, in another scenario if need be. False if none gets there."""

    def starts_in(timeline: Timeline) -> list[Ticks]:
        kinds = timeline.emitters, timeline.sounds, [each.cue for each in timeline.clips]
        return [cue.start for cues in kinds for cue in cues if cue.row == row]

    return _play(bench, starts_in)


def _play(bench: Workbench, starts_in: Callable[[Timeline], list[Ticks]]) -> bool:
    bring_round(bench, starts_in)
    if starts := starts_in(bench.transport.timeline):
        play_from(bench.transport, starts)
    return bool(starts)


def bring_round(bench: Workbench, shows: Callable[[Timeline], object]) -> None:
    """Go over to the shortest scenario that shows something, unless that would end play by hand."""
    programme = bench.programme
    if not (programme.by_hand or shows(bench.transport.timeline)) and (
        name := shortest_scenario(bench.document.project, programme.orientation, shows)
    ):
        programme.play_scenario(name)


def play_from(transport: Transport, starts: list[Ticks]) -> None:
    first, last = transport.loop_range
    looped = [start for start in starts if first <= start < last]
    if not looped:
        transport.set_loop(None, None)
    choices = looped or starts
    transport.seek(max((start for start in choices if start <= transport.time), default=choices[0]))
    if not transport.playing:
        transport.toggle_play()
