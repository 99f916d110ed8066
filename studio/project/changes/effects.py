"""Adding a sound, a picture or a tween to a phase, and removing rows, as changes for `edited`."""

from collections.abc import Collection, Sequence
from typing import Any

from studio.project.changes.cue_edits import without_rows
from studio.project.changes.emitters import appended, new_layer, remove_layers
from studio.project.edits import Changes, ValuePath
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS

_TWEEN_MS, _SWELL = 300, 1.15


def add_sound(project: Project, key: str, phase: str, loop: bool = False) -> Changes:
    """Once from the start of `phase`, or looping throughout it."""
    ends = [(f"{phase}.end", "stop_sound")] if loop else []
    steps = [(f"{phase}.start", "loop_sound" if loop else "play_sound"), *ends]
    return appended(
        project, [{"anchor": anchor, "action": action, "target": key} for anchor, action in steps]
    )


def add_picture(
    project: Project, key: str, phase: str, size: tuple[int, int], frames: Sequence[str] = ()
) -> tuple[str, Changes]:
    """The name of a new layer that shows the asset throughout `phase`, at `size` or as large as fits."""
    name, stage = unused_name(key, project.layout.layers), project.settings.stage("landscape")
    shrink = min(1, stage.width / size[0], stage.height / size[1])
    width, height = (max(round(side * shrink), 1) for side in size)
    picture = {"asset": key, "width": width, "height": height, "frames": list(frames)}
    rows = [
        {"anchor": f"{phase}.{mark}", "action": action, "target": name}
        for mark, action in (("start", "show_image"), ("end", "hide_image"))
    ]
    return name, {("layout", "layers", name): new_layer(project, picture=picture), **appended(project, rows)}


def add_tween(project: Project, layer: str, phase: str) -> Changes:
    """The layer swells as `phase` starts, and goes back as it ends."""
    rows = [
        {
            "anchor": f"{phase}.{mark}",
            "action": "tween",
            "target": layer,
            "tween": {"duration_ms": _TWEEN_MS, "ease": "Sine.easeOut", "scale": {"end": scale}},
        }
        for mark, scale in (("start", _SWELL), ("end", 1))
    ]
    return appended(project, rows)


def centred_on(project: Project, layer: str, anchor: str | None) -> Changes:
    """Put the layer in the middle of another one, or of the stage."""
    changes: dict[ValuePath, Any] = {("layout", "layers", layer, "anchor"): anchor}
    for orientation in ORIENTATIONS:
        stage = project.settings.stage(orientation)
        for axis, side in (("x", stage.width), ("y", stage.height)):
            changes["layout", "layers", layer, orientation, axis] = 0 if anchor else side // 2
    return changes


def remove_rows(project: Project, ids: Collection[str]) -> Changes:
    """A picture's layer goes with the last of its rows."""
    rows = project.timing.cues
    unused = {row.layer for row in rows} - {row.layer for row in rows if row.id not in ids}
    pictures = [name for name, layer in project.layout.layers.items() if name in unused and layer.picture]
    return {**remove_layers(project, pictures), **without_rows(project, ids)}
