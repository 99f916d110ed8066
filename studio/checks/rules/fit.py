"""A preset's floor, areas and target have one value each, and a game has two stages."""

from collections.abc import Iterator

from studio.checks.emitters.subject import Subject
from studio.checks.finding import Fix
from studio.checks.rule import FILES, Findings, rule
from studio.presets.emitter_placement import moves
from studio.presets.orientation_fit import misfit, refit
from studio.presets.orientation_twins import other_than, plays_in, split_off
from studio.presets.preset_edits import players
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation

_KEY = "stage-misfit"


@rule(_KEY, "emitters do not fit the stage", ("settings", "timing", "layout", "presets", "assets", FILES))
def stage_misfit(project: Project, media: Media) -> Findings:
    for layer, name in project.emitters().items():
        it = Subject(project, name, media)
        for orientation in ORIENTATIONS:
            judged = _KEY not in it.preset.accepted and plays_in(project, layer, orientation)
            if judged and (found := misfit(project, layer, orientation)):
                key, wrong = found
                fixes = (*_fitting(project, media, layer, orientation), it.keep("Keep it", _KEY))
                yield it.finding(_KEY, key, f"In {orientation}, {layer} {wrong}.", *fixes)


def _fitting(project: Project, media: Media, layer: str, orientation: Orientation) -> Iterator[Fix]:
    if not (changes := refit(project, media, layer, orientation)):
        return
    name, other = project.emitters()[layer], other_than(orientation)
    if project.presets[name].place == "balance":
        yield Fix("Fly to the meter in both orientations", moves(project, layer, project.presets[name]))
    elif not any(plays_in(project, each, other) for each in players(project, name)):
        yield Fix(f"Fit it to {orientation}", changes)
    elif plays_in(project, layer, other):
        twin, splitting = split_off(project, layer, orientation)
        fitting = refit(edited(project, splitting), media, twin, orientation)
        yield Fix(f"Give {orientation} its own emitter", {**splitting, **fitting})
