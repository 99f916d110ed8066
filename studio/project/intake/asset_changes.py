"""The edits that bring an asset into a project."""

import re
from collections.abc import Sequence
from statistics import median_low

from studio.art.picture import Sheet
from studio.art.sheets import counting_order
from studio.particles.keys import choices_of
from studio.particles.preset import Preset
from studio.particles.rescale import with_scale_times
from studio.particles.retexture import is_animated, with_anims_named_after, with_texture
from studio.project.asset_files import Content
from studio.project.assets import Asset
from studio.project.edits import Edits, ValuePath
from studio.project.media import Media
from studio.project.names import unused_name
from studio.project.project import Project

_SIMILAR_SIZES = 1.1


def asset_path(key: str) -> ValuePath:
    return ("assets", "assets", key)


def key_for(project: Project, asset: Asset, name: str) -> str:
    """The key under which the project has this very art already, or else a free one made from `name`."""
    for key, other in project.assets.assets.items():
        if other.model_copy(update={"status": asset.status}) == asset:
            return key
    return unused_name(name, project.assets.assets)


def replacing(
    project: Project,
    media: Media,
    key: str,
    asset: Asset,
    content: Content,
    keep_size: bool = True,
    chosen: Sequence[str] = (),
) -> Edits:
    """Presets follow their texture to its new frames, or move to those `chosen`.

    With `keep_size`, each is scaled so that its particles stay as large as they were.
    """
    changes: Edits = {asset_path(key): asset}
    if isinstance(content, Sheet):
        frames = [] if asset.frame is not None else playing_order(content)
        drawn = (
            content if asset.frame is None else Sheet({"": content.frames.get(asset.frame, content.first)})
        )
        for name, preset in project.presets.items():
            if preset.texture != key:
                continue
            moved = preset
            if chosen:
                moved = _on_frames(preset, name, key, chosen, None if is_animated(preset) else False)
            elif not _frames_named(preset) <= asset.frames.keys():
                moved = following(preset, name, key, playing_order(media.sheet(key)), frames)
            ratio = size_ratio(project, media, preset, drawn, [*_frames_named(moved)]) if keep_size else 1
            changes["presets", name] = with_scale_times(moved, ratio)
    return changes


def following(preset: Preset, name: str, key: str, old: Sequence[str], new: Sequence[str]) -> Preset:
    """The preset on the texture `key`, which has the frames `new` where its own had `old`.

    It keeps its frames if they are all there. One that played a whole numbered run plays the whole new run.
    """
    named = _frames_named(preset)
    stem = _stem(min(named)) if is_sequence([*named]) else None
    old_run, new_run = ([frame for frame in frames if _stem(frame) == stem] for frames in (old, new))
    has_grown = named == set(old_run) and named < set(new_run)
    if named <= set(new) and not has_grown:
        config = {setting: value for setting, value in preset.config.items() if setting != "texture"}
        return (
            preset if key == preset.texture else preset.model_copy(update={"texture": key, "config": config})
        )
    return with_anims_named_after(with_texture(preset, key, new_run if len(new_run) > 1 else new), name)


def as_particles(
    project: Project, layer: str, key: str, asset: Asset, frames: Sequence[str], spin: bool, scale: float
) -> Edits:
    """`frames` is empty for a plain image."""
    name = project.emitters()[layer]
    return {
        asset_path(key): project.assets.assets.get(key, asset),
        ("presets", name): with_scale_times(
            _on_frames(project.presets[name], name, key, frames, spin), scale
        ),
    }


def _on_frames(preset: Preset, name: str, key: str, frames: Sequence[str], spin: bool | None) -> Preset:
    preset = with_anims_named_after(with_texture(preset, key, frames, spin), name)
    if len(frames) == 1:
        return preset.model_copy(update={"config": preset.config | {"frame": frames[0]}})
    return preset


def playing_order(sheet: Sheet) -> list[str]:
    """Packers list frames in any order, and a grid often ends in blank cells."""
    names = sorted(sheet.frames, key=counting_order)
    while len(names) > 1 and not sheet.frames[names[-1]].pixels.any():
        names.pop()
    return names


def is_sequence(names: Sequence[str]) -> bool:
    """Whether the names differ only by a number, as an animation's do."""
    return len(names) > 1 and len({_stem(name) for name in names}) == 1


def _stem(name: str) -> str:
    return re.sub("[0-9]+", "", name)


def size_ratio(project: Project, media: Media, preset: Preset, new: Sheet, frames: Sequence[str]) -> float:
    """What keeps particles as large as they were on these frames; 1 if it hardly matters or is unknown."""
    old = media.sheet(preset.texture)
    if preset.texture not in project.assets.assets or preset.texture in media.problems:
        return 1
    ratio = _particle_size(old, [*_frames_named(preset)]) / _particle_size(new, frames)
    return 1 if 1 / _SIMILAR_SIZES < ratio < _SIMILAR_SIZES else ratio


def _particle_size(sheet: Sheet, frames: Sequence[str]) -> int:
    """The middling length of these frames, or that of the first where the sheet has none of them."""
    pictures = [sheet.frames[name] for name in frames if name in sheet.frames] or [sheet.first]
    return median_low(max(picture.width, picture.height, 1) for picture in pictures)


def _frames_named(preset: Preset) -> set[str]:
    fixed = choices_of(preset.config["frame"], "frames") if "frame" in preset.config else []
    return {str(name) for name in (*fixed, *(frame for anim in preset.anims for frame in anim["frames"]))}
