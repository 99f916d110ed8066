"""Adding an emitter to a project, and taking one out, as changes for `edited`."""

import math
from collections.abc import Iterable
from itertools import count
from typing import Any

from studio.base.errors import InputError
from studio.particles.preset import Preset, longest_life_ms
from studio.project.edits import ABSENT, Changes, ValuePath
from studio.project.layout import MAX_DEPTH, Layer
from studio.project.names import MAX_NAME_LENGTH
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CUE_ANCHOR, MAX_MS, CueRow

_USUAL_LIFE_MS = 5000
_STARTER = {
    "lifespan": 1500,
    "speed": {"min": 300, "max": 480},
    "angle": {"min": 245, "max": 295},
    "gravityY": 600,
    "frequency": 40,
    "alpha": {"start": 1, "end": 0, "ease": "Quint.easeIn"},
}


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or the first of `wanted_2`, `wanted_3`… that is free in any letter case."""
    used = {name.casefold() for name in taken}
    endings = (f"_{number}" if number > 1 else "" for number in count(1))
    names = (wanted[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.casefold() not in used)


def starter_preset(project: Project, like: str | None) -> Preset:
    """A modest fountain, with the art of the emitter `like` if there is one."""
    if like is None:
        pictures = project.asset_keys("picture")
        return Preset(texture="coins" if "coins" in pictures else pictures[0], config=_STARTER)
    model = project.presets[project.emitters()[like]]
    art = {key: model.config[key] for key in ("frame", "anim", "scale") if key in model.config}
    return Preset(texture=model.texture, config=art | _STARTER, anims=model.anims)


def add_emitter(project: Project, name: str, preset_name: str, phase: str) -> Changes:
    """A layer in front, mid-stage, that emits throughout `phase` and is hidden once its particles are gone.

    `phase` is a name, not a path. The preset may be one that the caller adds in the same edit.
    """
    layers = project.layout.layers
    if name in layers:
        raise InputError(f"there is a layer called {name!r} already")
    layer: dict[str, Any] = {
        "depth": min(max(each.depth for each in layers.values()) + 1, MAX_DEPTH),
        "preset": preset_name,
        "solo": any(each.solo for each in layers.values()),
    }
    for orientation in ORIENTATIONS:
        stage = project.settings.stage(orientation)
        layer[orientation] = {"x": stage.width // 2, "y": stage.height // 2}
    preset = project.presets.get(preset_name)
    life_ms = math.ceil(longest_life_ms(preset) / 100) * 100 if preset else _USUAL_LIFE_MS
    ids = [row.id for row in project.timing.cues]
    changes: dict[ValuePath, Any] = {("layout", "layers", name): layer}
    for verb in ("start", "stop", "hide"):
        anchor = (
            f"{CUE_ANCHOR}.{ids[-1]}" if verb == "hide" else f"{phase}.{'end' if verb == 'stop' else verb}"
        )
        ids.append(unused_name(f"{name}_{verb}", ids))
        changes["timing", "cues", len(ids) - 1] = {
            "id": ids[-1],
            "anchor": anchor,
            "offset_ms": min(life_ms, MAX_MS) if verb == "hide" else 0,
            "action": f"{verb}_emitter",
            "target": name,
        }
    return changes


def remove_emitter(project: Project, name: str) -> Changes:
    """Take out the layer and its rows. What hung on them keeps its time or place. The preset stays."""
    layers = project.layout.layers
    if name in project.vocabulary.layers:
        raise InputError(f"the game's flow needs the layer {name!r}: hide it, or delete its cue rows")
    rows = project.timing.cues
    leaving = {
        f"{CUE_ANCHOR}.{row.id}": row for row in rows if (row.subject, row.target) == ("emitter", name)
    }
    staying = [_rehung(row, leaving) for row in rows if row not in leaving.values()]
    changes: dict[ValuePath, Any] = {("layout", "layers", name): ABSENT, ("timing", "cues"): staying}
    for other, layer in layers.items():
        if layer.anchor == name:
            changes["layout", "layers", other] = _replaced(layer, layers[name])
    return changes


def _rehung(row: CueRow, leaving: dict[str, CueRow]) -> dict[str, Any]:
    anchor, offset_ms = row.anchor, row.offset_ms
    while anchor in leaving:
        anchor, offset_ms = leaving[anchor].anchor, offset_ms + leaving[anchor].offset_ms
    return row.model_dump(mode="json") | {"anchor": anchor, "offset_ms": offset_ms}


def _replaced(layer: Layer, emitter: Layer) -> dict[str, Any]:
    """The layer, placed from the emitter's own anchor."""
    data = layer.model_dump(mode="json") | {"anchor": emitter.anchor}
    for orientation in ORIENTATIONS:
        base, place = emitter.placement(orientation), layer.placement(orientation)
        scale = 1 if layer.preset else base.scale
        data[orientation] = {
            "x": base.x + place.x * scale,
            "y": base.y + place.y * scale,
            "scale": place.scale * scale,
        }
    return data
