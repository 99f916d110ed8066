"""Where and when the project plays a preset, as the numbers that exported code needs."""

import math
from dataclasses import dataclass, field

from studio.base.time import to_ms
from studio.particles.preset import Preset
from studio.play.lengths.phase_length import phase_lengths
from studio.project.cue_words import condition_text
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CueRow, Root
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
    ends_after_signal: dict[str, dict[str, float]] = field(default_factory=dict)
    """By the moment that the game signals, such as `big_win.end`, and counted from it."""


def plays_of(project: Project, name: str, reader: "type[PlayReader] | None" = None) -> list[Play]:
    """At least one, even for a preset that nothing plays."""
    layers = [layer for layer, preset in project.emitters().items() if preset == name]
    spots = {each: resolve_spots(project.layout, each) for each in ORIENTATIONS}
    places: dict[str, dict[str, Spot]] = {
        layer: {each: spots[each][layer] for each in ORIENTATIONS} for layer in layers
    }
    table = (reader or PlayReader)(project)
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


def moment_text(root: Root) -> str:
    return f"{root.phase}.{root.mark}" + (f" {root.offset_ms:+g} ms" if root.offset_ms else "")


class PlayReader:
    def __init__(self, project: Project) -> None:
        self.project, self.roots = project, project.timing.roots()
        self._lengths = phase_lengths(project)

    def play(self, start: CueRow, spots: dict[str, Spot]) -> Play:
        root = self.roots[start.id]
        early = f"{-root.offset_ms:g} ms before" if root.offset_ms < 0 else "at"
        play = Play(start.id, start.target, spots, [f"Play it {early} {root.phase}.{root.mark}."])
        if root.conditions:
            wanted = " and ".join(sorted(f"({condition_text(each)})" for each in root.conditions))
            what = "result" if any(each.returns for each in root.conditions) else "win tier"
            play.about.append(f"Only for this {what} or orientation: {wanted}.")
        play.delay_ms = max(root.offset_ms, 0)
        if start.on_skip == "ring_out":
            play.ends_after_skip = {}
        for row in self.project.timing.cues:
            if row.begins and not self.project.moved_by(row).isdisjoint(
                self.project.layout.lineage(start.target)
            ):
                when = f"{row.anchor} {row.offset_ms:+g} ms"
                play.about.append(f"This code leaves out the clip {row.clip}, which moves it from {when}.")
            if row.subject != "emitter" or row.target != start.target or row.begins:
                continue
            end, verb = self.roots[row.id], row.action.partition("_")[0]
            if extra := end.conditions - root.conditions:
                wanted = " and ".join(sorted(f"({condition_text(each)})" for each in extra))
                play.about.append(f"For {wanted}, call {verb}() on its handle at {moment_text(end)}.")
                continue
            if end[:2] != root[:2]:
                self.end_elsewhere(play, start, row, verb)
            elif end.offset_ms >= root.offset_ms:
                _keep_sooner(play.ends, verb, end.offset_ms - root.offset_ms)
            # A skip brings the end of the phase forward, with the rows that hang on it.
            if end[:2] == (root.phase, "end") and end.offset_ms >= 0:
                _keep_sooner(play.ends_after_skip, verb, end.offset_ms)
        return play

    def end_elsewhere(self, play: Play, start: CueRow, end: CueRow, verb: str) -> None:
        """An end on another moment than the start's. It gets a time only if every round has the same."""
        first, last = self.roots[start.id], self.roots[end.id]
        moment, when = f"{last.phase}.{last.mark}", moment_text(last)
        _keep_sooner(play.ends_after_signal.setdefault(moment, {}), verb, last.offset_ms)
        call = f"call signal('{moment}') on its handle when that comes"
        if last.offset_ms < 0:
            call = f"call signal('{moment}', inMs) on its handle as soon as you know how far off that is"
        began, ended = self._fixed_ms(first), self._fixed_ms(last)
        if first.phase != last.phase or began is None or ended is None:
            play.about.append(f"Its {verb} is at {when}, which has no fixed time: {call}.")
        elif ended >= began:
            _keep_sooner(play.ends, verb, round(ended - began, 6))
            if (length := self._lengths[last.phase]).fast != length.normal:
                play.about.append(f"Its {verb} is at {when}, which is sooner in Fast Play: there, {call}.")

    def _fixed_ms(self, root: Root) -> float | None:
        """From the start of its phase."""
        if (time := self._lengths[root.phase].fixed_time(root.mark)) is None:
            return None
        # The end of a loop is not known before it comes, so nothing can act ahead of it.
        unforeseen = root.mark == "end" and self.project.timing.of(root.phase).loop != "none"
        return max(to_ms(time) + root.offset_ms, to_ms(time) if unforeseen else 0)


def _keep_sooner(ends: dict[str, float], verb: str, ms: float) -> None:
    ends[verb] = min(ends.get(verb, math.inf), ms)
