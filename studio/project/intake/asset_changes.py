"""The edits that bring an asset into a project."""

import re
from collections.abc import Sequence
from statistics import median_low
from typing import Any

from studio.art.picture import Sheet
from studio.art.sheets import counting_order
from studio.particles.keys import choices_of
from studio.particles.preset import Preset
from studio.particles.rescale import with_scale_times
from studio.particles.retexture import with_anims_named_after, with_texture
from studio.project.asset_files import Content
from studio.project.assets import Asset
from studio.project.changes.emitters import unused_name
from studio.project.edits import ValuePath
from studio.project.project import Project


def asset_path(key: str) -> ValuePath:
    return ("assets", "assets", key)


def key_for(project: Project, asset: Asset, name: str) -> str:
    """The key under which the project has this very art already, or else a free one made from `name`."""
    for key, other in project.assets.assets.items():
        if other.model_copy(update={"status": asset.status}) == asset:
            return key
    return unused_name(name, project.assets.assets)


def replacing(
    project: Project, key: str, asset: Asset, content: Content, scale: float = 1
) -> dict[ValuePath, Any]:
    """Presets that name frames which the new texture lacks move to the frames that it has.

    `scale` multiplies the size of their particles.
    """
    changes: dict[ValuePath, Any] = {asset_path(key): asset}
    if isinstance(content, Sheet):
        frames = [] if asset.frame is not None else playing_order(content)
        for name, preset in project.presets.items():
            if preset.texture != key:
                continue
            moved = preset
            if not _frames_named(preset) <= {*frames, *asset.frames}:
                moved = with_anims_named_after(with_texture(preset, key, frames), name)
            changes["presets", name] = with_scale_times(moved, scale)
    return changes


def as_particles(
    project: Project, layer: str, key: str, asset: Asset, frames: Sequence[str], spin: bool, scale: float
) -> dict[ValuePath, Any]:
    """`frames` is empty for a plain image."""
    name = project.emitters()[layer]
    preset = with_anims_named_after(with_texture(project.presets[name], key, frames, spin), name)
    if len(frames) == 1:
        preset = preset.model_copy(update={"config": preset.config | {"frame": frames[0]}})
    return {
        asset_path(key): project.assets.assets.get(key, asset),
        ("presets", name): with_scale_times(preset, scale),
    }


def playing_order(sheet: Sheet) -> list[str]:
    """Packers list frames in any order, and a grid often ends in blank cells."""
    names = sorted(sheet.frames, key=counting_order)
    while len(names) > 1 and not sheet.frames[names[-1]].pixels.any():
        names.pop()
    return names


def is_sequence(names: Sequence[str]) -> bool:
    """Whether the names differ only by a number, as an animation's do."""
    return len(names) > 1 and len({re.sub("[0-9]+", "", name) for name in names}) == 1


def particle_size(sheet: Sheet, frames: Sequence[str]) -> int:
    """The middling length of these frames, or that of the first where the sheet has none of them."""
    pictures = [sheet.frames[name] for name in frames if name in sheet.frames] or [sheet.first]
    return median_low(max(picture.width, picture.height, 1) for picture in pictures)


def preset_particle_size(preset: Preset, sheet: Sheet) -> int:
    return particle_size(sheet, [*_frames_named(preset)])


def _frames_named(preset: Preset) -> set[str]:
    fixed = choices_of(preset.config["frame"], "frames") if "frame" in preset.config else []
    return {str(name) for name in (*fixed, *(frame for anim in preset.anims for frame in anim["frames"]))}
