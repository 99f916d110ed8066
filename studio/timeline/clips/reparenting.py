"""Giving a clip's layers another parent, without moving them on the stage."""

from collections.abc import Collection
from dataclasses import replace

from studio.project.changes.clip_layers import move_layers, outermost
from studio.project.changes.clip_values import carry
from studio.project.edits import Changes, edited
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation
from studio.timeline.clips.drawing import Drawing, Posed
from studio.timeline.clips.run import Run, Stage

_UNSEEN = 1e-3


def moved_in_place(
    project: Project, clip: str, names: Collection[str], parent: str | None, behind: str | None
) -> Changes:
    """As `move_layers`. Each keeps its resting place, size and angle, in both orientations."""
    before = project.clips[clip]
    moved = edited(project, move_layers(project, clip, names, parent, behind))
    for name in (each for each in outermost(before, names) if before.layers[each].parent != parent):
        for orientation in ORIENTATIONS:
            _, was = _at_rest(project, clip, name, orientation)
            run, now = _at_rest(moved, clip, name, orientation)
            place = complex(run.rest(name, "x"), run.rest(name, "y"))
            shift = now.parent.local(was.parent.carried(place)) - place
            if f"{name}.place" in before.tracks:
                shift = 0j  # A path is in the stage's pixels, whatever the parent.
            old_size, size = (abs(each.parent.zoom * each.parent.scale_y) for each in (was, now))
            amends = {
                "x": (1.0, shift.real),
                "y": (1.0, shift.imag),
                "angle": (1.0, was.parent.angle - now.parent.angle),
                "scale": (old_size / size if size and old_size else 1, 0.0),
            }
            for field, (times, plus) in amends.items():
                if abs(times - 1) + abs(plus) > _UNSEEN:
                    moved = edited(moved, carry(moved, clip, name, field, orientation, times, plus))
    return {("clips", clip): moved.clips[clip]}


def _at_rest(project: Project, clip: str, name: str, orientation: Orientation) -> tuple[Run, Posed]:
    still = replace(project, clips={clip: project.clips[clip].model_copy(update={"tracks": {}})})
    run = Run(Stage.of(still, orientation), clip)
    return run, Drawing(run).pose_of(name, 0)
