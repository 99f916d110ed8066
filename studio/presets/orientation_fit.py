"""Finding a floor, area or target that does not fit an orientation, and fitting it."""

from math import dist

from studio.particles.areas import floor_of, spanning, with_areas_stretched
from studio.presets.emitter_placement import demanded, fitted, moves, suggested
from studio.presets.orientation_twins import other_than
from studio.project.edits import Changes
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.spots import resolve_spots

_NEAR_PX = 40


def misfit(project: Project, layer: str, orientation: Orientation) -> tuple[str, str] | None:
    """The key of the config that does not fit, and what is wrong."""
    preset, other = project.presets[project.emitters()[layer]], other_than(orientation)
    stage, other_stage = project.settings.stage(orientation), project.settings.stage(other)
    spot, floor = resolve_spots(project.layout, orientation)[layer], floor_of(preset.config)
    if stage.width != other_stage.width:
        for key, _ in spanning(preset.config, other_stage.width):
            area = "a death zone" if key == "deathZone" else "bounds" if floor is None else "a floor"
            return key, f"has {area} drawn for {other}"
    if floor is not None and floor > stage.height:
        return "bounds", "has its floor below the stage"
    if floor is not None and floor < spot.y:
        return "bounds", "has its floor above the emitter"
    if preset.place == "balance" and (aimed_from := demanded(project, layer, preset, orientation)):
        if dist(aimed_from, (spot.x, spot.y)) > _NEAR_PX * spot.scale:
            return "moveToX", "misses the balance meter"
        if not (0 <= spot.x <= stage.width and 0 <= spot.y <= stage.height):
            return "moveToX", "starts off the stage to reach the balance meter"
        if _on_plate(project, layer, other) and not _on_plate(project, layer, orientation):
            return "moveToX", f"starts away from the win plate, since it is aimed for {other}"
    return None


def refit(project: Project, media: Media, layer: str, orientation: Orientation) -> Changes:
    """Empty if there is no telling where its measures belong."""
    name = project.emitters()[layer]
    preset = project.presets[name]
    old, new = (project.settings.stage(each) for each in (other_than(orientation), orientation))
    refitted = with_areas_stretched(preset, (old.width, old.height), (new.width, new.height))
    if preset.place in ("floor", "balance"):
        refitted = fitted(refitted, media.sheet(preset.texture), project, layer, orientation)
        return {("presets", name): refitted, **moves(project, layer, refitted)}
    return {} if refitted == preset else {("presets", name): refitted}


def _on_plate(project: Project, layer: str, orientation: Orientation) -> bool:
    spot = resolve_spots(project.layout, orientation)[layer]
    return dist(suggested(project, "balance", orientation), (spot.x, spot.y)) <= _NEAR_PX * spot.scale
