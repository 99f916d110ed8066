"""Changing the stage's size takes along the layout, and the presets' areas that span it."""

from studio.particles.areas import with_areas_stretched
from studio.project.edits import Edits
from studio.project.layout import MAX_SCALE, MIN_SCALE
from studio.project.project import Project
from studio.project.settings import Orientation, Size


def resize_stage(project: Project, orientation: Orientation, size: Size) -> Edits:
    """Places stretch with the stage, and sizes follow its tighter side so that nothing comes to overlap."""
    old = project.settings.stage(orientation)
    across, down = size.width / old.width, size.height / old.height
    zoom = _fit(size, orientation) / _fit(old, orientation)
    changes: Edits = {("settings", orientation): size}
    for name, layer in project.layout.layers.items():
        if layer.anchor and not layer.preset:
            continue  # It follows its anchor's place and scale.
        place = layer.placement(orientation)
        growth = 1 if name == "background" else zoom  # It covers a stage of any size already.
        changes["layout", "layers", name, orientation] = {
            "x": round(place.x * (zoom if layer.anchor else across), 2),
            "y": round(place.y * (zoom if layer.anchor else down), 2),
            "scale": min(max(round(place.scale * growth, 4), MIN_SCALE), MAX_SCALE),
        }
    # Both orientations share a preset, and stages of one width leave no telling whose its areas are.
    if project.settings.landscape.width != project.settings.portrait.width:
        for name, preset in project.presets.items():
            stretched = with_areas_stretched(preset, (old.width, old.height), (size.width, size.height))
            if stretched != preset:
                changes["presets", name] = stretched
    return changes


def _fit(size: Size, orientation: Orientation) -> float:
    """Measured against one fixed shape, so that changing width, then height, equals changing both."""
    wide, tall = (9, 16) if orientation == "portrait" else (16, 9)
    return min(size.width / wide, size.height / tall)
