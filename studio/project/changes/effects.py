"""Adding a sound or a clip to a phase, and removing rows, as changes for `edited`."""

from collections.abc import Collection, Sequence

from studio.project.changes.cue_edits import change_row, find_row
from studio.project.changes.emitters import appended, new_layer, remove_layers
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import misfit
from studio.project.clips.simple import motion_clip, picture_clip
from studio.project.dependencies import layers_named_by_the_flow
from studio.project.edits import Changes, Edits
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS

_SWELL = [(0, None, "Linear"), (300, 1.15, "Sine.easeOut"), (600, 1, "Sine.easeInOut")]


def add_sound(project: Project, key: str, phase: str, loop: bool = False) -> Changes:
    """Once from the start of `phase`, or looping throughout it."""
    ends = [(f"{phase}.end", "stop_sound")] if loop else []
    steps = [(f"{phase}.start", "loop_sound" if loop else "play_sound"), *ends]
    return appended(
        project, [{"anchor": anchor, "action": action, "target": key} for anchor, action in steps]
    )


def add_clip(
    project: Project, name: str, phase: str, layer: str | None = None, new: Clip | None = None
) -> tuple[str, Changes]:
    """Play it in `phase` on `layer`, or on a new one, which it names. A loop ends with the phase.

    `new` is the clip, if the project does not have it yet.
    """
    changes: Edits = {("clips", name): new} if new else {}
    if layer is None:
        layer = unused_name(name, project.layout.layers)
        changes["layout", "layers", layer] = new_layer(project, holds_clips=True)
    steps = [("start", "play_clip"), *[("end", "stop_clip")] * bool((new or project.clips[name]).looping)]
    rows = [
        {"anchor": f"{phase}.{mark}", "action": action, "target": layer, "clip": name}
        for mark, action in steps
    ]
    return layer, {**changes, **appended(project, rows)}


def add_picture(
    project: Project,
    key: str,
    phase: str,
    size: tuple[int, int],
    frames: Sequence[str] = (),
    rate: float = 24,
) -> tuple[str, Changes]:
    """A new clip, and the new layer where it shows the asset throughout `phase`, at `size` or as fits."""
    name = unused_name(key, [*project.layout.layers, *project.clips])
    stage = project.settings.stage("landscape")
    shrink = min(1, stage.width / size[0], stage.height / size[1])
    width, height = (max(round(side * shrink), 1) for side in size)
    clip = picture_clip(
        name, {"asset": key, "width": width, "height": height, "frames": list(frames), "rate": rate}
    )
    return add_clip(project, name, phase, new=clip)


def add_motion(project: Project, layer: str, phase: str) -> Changes:
    """A new clip, in which the layer swells and goes back."""
    name = unused_name(f"{layer}_motion", project.clips)
    return add_clip(project, name, phase, layer, motion_clip(_SWELL[-1][0], {"scale": _SWELL}))[1]


def change_clip(project: Project, row_id: str, name: str) -> Changes:
    """The row keeps the arguments that fit. The rows that stop it go along, unless another needs them."""
    row, parameters = find_row(project, row_id), project.clips[name].parameters
    assert row
    fitting = {
        key: value
        for key, value in row.arguments.items()
        if key in parameters and not misfit(parameters[key].type, value)
    }
    changes = dict(change_row(project, row_id, clip=name, arguments=fitting))
    alike = [each for each in project.timing.cues if (each.target, each.clip) == (row.target, row.clip)]
    if [each for each in alike if each.begins] == [row]:
        for each in alike:
            changes |= change_row(project, each.id, clip=name)
    return changes


def centred_on(project: Project, layer: str, anchor: str | None) -> Changes:
    """Put the layer in the middle of another one, or of the stage."""
    changes: Edits = {("layout", "layers", layer, "anchor"): anchor}
    for orientation in ORIENTATIONS:
        stage = project.settings.stage(orientation)
        for axis, side in (("x", stage.width), ("y", stage.height)):
            changes["layout", "layers", layer, orientation, axis] = 0 if anchor else side // 2
    return changes


def remove_rows(project: Project, ids: Collection[str]) -> Changes:
    """A layer that only holds clips goes with the last of its rows, unless a clip names it. Clips stay."""
    rows = project.timing.cues
    unused = {row.layer for row in rows} - {row.layer for row in rows if row.id not in ids}
    unused -= {layer for clip in project.clips.values() for _, layer in clip.stage_layers()}
    unused -= {*project.flow_layers(), *layers_named_by_the_flow(project)}
    holders = [name for name, layer in project.layout.layers.items() if name in unused and layer.holds_clips]
    return remove_layers(project, holders, ids)
