"""What becomes of the clips and rows that name a stage layer which is removed."""

from collections.abc import Collection
from typing import Any

from studio.project.clips.clip import Clip
from studio.project.clips.tracks import TrackName
from studio.project.edits import Changes
from studio.project.layout import Layout
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation
from studio.project.timing import CueRow


def clips_without(project: Project, gone: Collection[str]) -> Changes:
    """A path keeps its point, what stood on the layer stands on its anchor, and what moved it goes."""
    return {
        ("clips", name): _without(clip, project.layout, gone)
        for name, clip in project.clips.items()
        if any(layer in gone for _, layer in clip.stage_layers())
    }


def row_without(project: Project, row: CueRow, gone: Collection[str]) -> CueRow:
    parameters = project.clips[row.clip].parameters if row.clip else {}
    points = {
        key: _point(project.layout, value, "landscape")
        for key, value in row.arguments.items()
        if isinstance(value, str) and value in gone and key in parameters and parameters[key].type == "place"
    }
    return row.model_copy(update={"arguments": row.arguments | points})


def _without(clip: Clip, layout: Layout, gone: Collection[str]) -> dict[str, Any]:
    def placed(keys: list[dict[str, Any]], orientation: Orientation) -> list[dict[str, Any]]:
        return [key | {"value": point(key["value"], orientation)} for key in keys]

    def point(value: Any, orientation: Orientation) -> Any:
        return _point(layout, value, orientation) if isinstance(value, str) and value in gone else value

    data = clip.model_dump(mode="json")
    for name, layer in clip.layers.items():
        if layer.drives in gone:
            del data["layers"][name]
        elif layer.on and layer.on in gone:
            data["layers"][name]["on"] = next((up for up in layout.lineage(layer.on) if up not in gone), None)
    for name, layer in clip.layers.items():
        if layer.emitter and isinstance(target := layer.emitter.fly_to, str) and target in gone:
            # Tracks and sounds may hang on its arrivals, so it flies on to a group that stands there.
            group = unused_name(target, [*clip.layers, *data["layers"]])
            data["layers"][name]["emitter"]["fly_to"] = {"layer": group}
            data["layers"][group] = {}
            wide, tall = ([{"ms": 0, "value": _point(layout, target, each)}] for each in ORIENTATIONS)
            data.setdefault("tracks", {})[f"{group}.place"] = {"keys": wide, "portrait": tall}
    for parameter in data.get("parameters", {}).values():
        if parameter["type"] == "place":
            parameter["sample"] = point(parameter["sample"], "landscape")
    for text, track in list(data.get("tracks", {}).items()):
        if TrackName.of(text).layer not in data["layers"]:
            del data["tracks"][text]
        elif TrackName.of(text).property == "place":
            upright = track.get("portrait") or track["keys"]
            if placed(upright, "portrait") != upright:
                track["portrait"] = placed(upright, "portrait")
            track["keys"] = placed(track["keys"], "landscape")
    return data


def _point(layout: Layout, name: str, orientation: Orientation) -> tuple[float, float]:
    x, y, _ = layout.places(orientation)[name]
    return float(x), float(y)
