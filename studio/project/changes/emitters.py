"""Adding an emitter to a project, and taking one out, as changes for `edited`."""

import math
from collections.abc import Collection, Iterable
from typing import Any

from studio.base.errors import InputError
from studio.particles.preset import Preset, longest_life_ms
from studio.project.changes.clip_links import clips_without, row_without
from studio.project.changes.cue_edits import CUES, rows_without, with_rows
from studio.project.cue_terms import MAX_MS
from studio.project.dependencies import layers_named_by_the_flow
from studio.project.edits import ABSENT, Changes, Edits
from studio.project.layout import MAX_DEPTH, Layer
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CUE_ANCHOR

_USUAL_LIFE_MS = 5000
_STARTER = {
    "lifespan": 1500,
    "speed": {"min": 300, "max": 480},
    "angle": {"min": 245, "max": 295},
    "gravityY": 600,
    "frequency": 40,
    "alpha": {"start": 1, "end": 0, "ease": "Quint.easeIn"},
}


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
    if name in project.layout.layers:
        raise InputError(f"there is a layer called {name!r} already")
    preset = project.presets.get(preset_name)
    life_ms = math.ceil(longest_life_ms(preset) / 100) * 100 if preset else _USUAL_LIFE_MS
    rows: list[dict[str, Any]] = [
        {"anchor": f"{phase}.start", "action": "start_emitter"},
        {"anchor": f"{phase}.end", "action": "stop_emitter"},
        {"offset_ms": min(life_ms, MAX_MS), "action": "hide_emitter"},
    ]
    return {
        ("layout", "layers", name): new_layer(project, preset=preset_name),
        **appended(project, [row | {"target": name} for row in rows]),
    }


def new_layer(project: Project, **content: Any) -> dict[str, Any]:
    """In front, and mid-stage."""
    layers = project.layout.layers.values()
    layer = content | {
        "depth": min(max(each.depth for each in layers) + 1, MAX_DEPTH),
        "solo": any(each.solo for each in layers),
    }
    for orientation in ORIENTATIONS:
        stage = project.settings.stage(orientation)
        layer[orientation] = {"x": stage.width // 2, "y": stage.height // 2}
    return layer


def appended(project: Project, rows: Iterable[dict[str, Any]]) -> Changes:
    """Cue rows, named after what they do. One without an anchor hangs on the row before it."""
    ids = [row.id for row in project.timing.cues]
    changes: Edits = {}
    for row in rows:
        name = unused_name(f"{row.get('clip') or row['target']}_{row['action'].partition('_')[0]}", ids)
        changes[*CUES, len(ids)] = row | {
            "id": name,
            "anchor": row.get("anchor") or f"{CUE_ANCHOR}.{ids[-1]}",
        }
        ids.append(name)
    return changes


def remove_emitter(project: Project, name: str) -> Changes:
    """Take out the layer and its rows. What hung on them keeps its time or place. The preset stays."""
    if name in layers_named_by_the_flow(project):
        raise InputError(f"the game's flow needs the layer {name!r}: hide it, or delete its cue rows")
    return remove_layers(project, [name], {row.id for row in project.timing.cues if row.layer == name})


def remove_layers(project: Project, names: Collection[str], rows: Collection[str]) -> Changes:
    """With these rows. Layers that were anchored on them keep their places, and clips do without them."""
    layers, staying = project.layout.layers, rows_without(project, rows)
    changes = {
        **clips_without(project, names),
        **with_rows(row_without(project, row, names) for row in staying),
    }
    for name, layer in layers.items():
        if name in names:
            changes["layout", "layers", name] = ABSENT
            continue
        if layer.fly_to and layer.fly_to in names:
            changes["layout", "layers", name] = layer = layer.model_copy(update={"fly_to": None})
        while layer.anchor is not None and layer.anchor in names:
            changes["layout", "layers", name] = layer = Layer.model_validate(
                _replaced(layer, layers[layer.anchor])
            )
    return changes


def _replaced(layer: Layer, anchor: Layer) -> dict[str, Any]:
    """The layer, placed from its anchor's own anchor."""
    data = layer.model_dump(mode="json") | {"anchor": anchor.anchor}
    for orientation in ORIENTATIONS:
        base, place = anchor.placement(orientation), layer.placement(orientation)
        scale = 1 if layer.preset else base.scale
        data[orientation] = {
            "x": base.x + place.x * scale,
            "y": base.y + place.y * scale,
            "scale": place.scale * scale,
        }
    return data
