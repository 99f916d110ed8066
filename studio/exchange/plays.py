"""Where and when the project plays a preset, as the numbers that exported code needs."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from studio.base.time import to_ms
from studio.flow.build import build_timeline
from studio.particles.preset import Preset
from studio.play.scripts import scripted_log
from studio.project.cue_words import condition_text, details_text
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CueRow
from studio.timeline.cues import Firing, firings
from studio.timeline.log import Take
from studio.timeline.spots import Spot, resolve_spots

DEFAULT_STOP_MS = 2000


@dataclass
class Play:
    """One start cue. `stop` and `hide` count from its start, in ms; a time that never comes is left out."""

    id: str
    layer: str
    spots: dict[str, Spot]
    about: list[str]
    delay_ms: float = 0
    ends: dict[str, float] = field(default_factory=dict)
    ends_after_skip: dict[str, float] = field(default_factory=lambda: {"hide": 0})


def plays_of(project: Project, name: str) -> list[Play]:
    """At least one, even for a preset that nothing plays."""
    layers = [layer for layer, preset in project.emitters().items() if preset == name]
    spots = {each: resolve_spots(project.layout, each) for each in ORIENTATIONS}
    places: dict[str, dict[str, Spot]] = {
        layer: {each: spots[each][layer] for each in ORIENTATIONS} for layer in layers
    }
    table = _Table(project)
    starts = [row for row in project.timing.cues if row.action == "start_emitter" and row.target in layers]
    if starts:
        return [table.play(row, places[row.target]) for row in starts]
    ends = _default_ends(project.presets[name])
    about = ["No row of the timing table starts this preset, so these times are defaults."]
    if layers:
        return [Play(layer, layer, places[layer], about, ends=ends) for layer in layers]
    top = max((layer.depth for layer in project.layout.layers.values()), default=0) + 1
    sizes = {each: project.settings.stage(each) for each in ORIENTATIONS}
    centres: dict[str, Spot] = {
        each: Spot(name, top, size.width / 2, size.height / 2, 1) for each, size in sizes.items()
    }
    return [Play("default", name, centres, [*about, "It plays in the middle, above every layer."], ends=ends)]


def _default_ends(preset: Preset) -> dict[str, float]:
    config = preset.config
    ends_itself = config.get("duration") or config.get("stopAfter") or config.get("frequency") == -1
    return {} if ends_itself else {"stop": DEFAULT_STOP_MS}


class _Table:
    def __init__(self, project: Project) -> None:
        self._project, self._roots = project, project.timing.roots()

    def play(self, start: CueRow, spots: dict[str, Spot]) -> Play:
        root = self._roots[start.id]
        early = f"{-root.offset_ms:g} ms before" if root.offset_ms < 0 else "at"
        play = Play(start.id, start.target, spots, [f"Play it {early} {root.phase}.{root.mark}."])
        if root.conditions:
            wanted = " and ".join(sorted(f"({condition_text(each)})" for each in root.conditions))
            play.about.append(f"Only for this win tier or orientation: {wanted}.")
        play.delay_ms = max(root.offset_ms, 0)
        if start.on_skip == "ring_out":
            play.ends_after_skip = {}
        for row in self._project.timing.cues:
            if row.tween and row.target in self._project.layout.lineage(start.target):
                tween = (
                    f"{row.target} at {row.anchor} {row.offset_ms:+g} ms: {details_text(row, self._project)}"
                )
                play.about.append(f"This code leaves out the tween of {tween}.")
            if row.subject != "emitter" or row.target != start.target or row.begins:
                continue
            end, verb = self._roots[row.id], row.action.partition("_")[0]
            when = f"{end.phase}.{end.mark}" + (f" {end.offset_ms:+g} ms" if end.offset_ms else "")
            if extra := end.conditions - root.conditions:
                wanted = " and ".join(sorted(f"({condition_text(each)})" for each in extra))
                play.about.append(f"For {wanted}, call {verb}() on its handle at {when}.")
                continue
            gaps = {end.offset_ms - root.offset_ms} if end[:2] == root[:2] else self._gaps(start, row)
            if len(gaps) != 1:
                play.about.append(f"If it is still running at {when}, call {verb}() on its handle.")
            elif min(gaps) >= 0:
                play.ends[verb] = min(play.ends.get(verb, math.inf), *gaps)
                if end[:2] != root[:2]:
                    play.about.append(
                        f"Its {verb} is at {when}, as the project's scenarios time it. In a round where that "
                        f"comes sooner or later, pass another {verb}Ms, or null and call {verb}() then."
                    )
            # A skip brings the end of the phase forward, with the rows that hang on it.
            if end[:2] == (root.phase, "end") and end.offset_ms >= 0:
                play.ends_after_skip[verb] = min(play.ends_after_skip.get(verb, math.inf), end.offset_ms)
        return play

    def _gaps(self, start: CueRow, end: CueRow) -> set[float]:
        """Each time from a start to the next `end` within one phase. Across phases, the player decides."""
        if self._roots[start.id].phase != self._roots[end.id].phase:
            return set()
        gaps = set()
        for fired in self._scenarios:
            for began in (each for each in fired if each.row is start):
                times = [each.time for each in fired if each.row is end and each.phase is began.phase]
                later = [time - began.time for time in times if time >= began.time]
                gaps.add(to_ms(min(later)) if later else -1)
        return gaps

    @cached_property
    def _scenarios(self) -> list[list[Firing]]:
        project = self._project
        logs = (scripted_log(project, each, 0, lambda _error: None) for each in project.scenarios.values())
        return [firings(project.timing, build_timeline(project, Take(log=tuple(log))).phases) for log in logs]
