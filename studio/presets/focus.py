"""Standing a new effect on what its phase is about, such as the anticipating reel."""

from copy import deepcopy

from studio.project.changes.effects import centred_on
from studio.project.edits import Changes, edited
from studio.project.flow.common import FOCUS_LAYER
from studio.project.project import Project

_REEL = {"width": 150, "height": 440}


def on_focus(project: Project, layer: str, changes: Changes) -> Changes:
    """`changes` add `layer`. A preset that needs an edge of the stage, the floor or a meter stays there."""
    draft = edited(project, changes)
    moved = {**changes, **centred_on(draft, layer, FOCUS_LAYER)}
    if name := draft.layout.layers[layer].preset:
        preset = draft.presets[name]
        if preset.place not in ("spill", "centre"):
            return changes
        config = deepcopy(preset.config)
        if name not in project.presets and isinstance(zone := config.get("emitZone"), dict):
            area = zone["source"]
            if area.get("shape") == "ellipse":  # It is drawn to surround the win plate.
                area |= {side: min(area[side], most) for side, most in _REEL.items()}
                moved["presets", name] = preset.model_copy(update={"config": config})
    return moved
