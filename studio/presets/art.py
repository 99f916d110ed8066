"""Which texture a library preset gets in a project: the artist's own coins, or the library's."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from studio.art.picture import Sheet
from studio.art.sheets import read_sheet
from studio.particles.keys import Form, choices_of, form_of, numbers_of
from studio.particles.preset import Preset
from studio.particles.rescale import with_scale_times
from studio.particles.retexture import is_animated, with_texture
from studio.project.intake.asset_changes import playing_order
from studio.project.media import Media
from studio.project.preset_library import COINS, LibraryPreset, library
from studio.project.project import Project


@cache
def _read(file: Path) -> Sheet:
    return read_sheet(file)


def library_sheet(entry: LibraryPreset) -> Sheet:
    return _read(entry.texture_file)


def _same_art(one: Sheet, other: Sheet) -> bool:
    return list(one.frames) == list(other.frames) and np.array_equal(one.first.pixels, other.first.pixels)


def dressed(entry: LibraryPreset, project: Project, media: Media, layer: str | None) -> Preset | None:
    """The library's preset on one of the project's textures, or None if it has to bring its own."""
    if entry.preset.texture == COINS and (theirs := next(_coin_presets(project, media, layer), None)):
        return _with_their_coins(entry, theirs, media.sheet(theirs.texture))
    for key in project.asset_keys("picture"):
        if key.startswith(entry.preset.texture) and _same_art(media.sheet(key), library_sheet(entry)):
            return entry.preset.model_copy(update={"texture": key})
    return None


def _coin_presets(project: Project, media: Media, layer: str | None) -> Iterator[Preset]:
    """Those that are neither light nor the library's confetti or gems: the layer's own first."""
    playing, pictures = project.emitters(), project.asset_keys("picture")
    others = [library_sheet(entry) for entry in library().values() if entry.preset.texture != COINS]
    idle = [name for name in reversed(list(project.presets)) if name not in playing.values()]
    own = [playing[layer]] if layer in playing else []
    rest = [*playing.values(), *idle]
    for name in (*own, *sorted(rest, key=lambda name: project.presets[name].texture == COINS)):
        preset = project.presets[name]
        solid = preset.texture in pictures and preset.blend_mode == "NORMAL"
        if solid and not any(_same_art(media.sheet(preset.texture), sheet) for sheet in others):
            yield preset


def _with_their_coins(entry: LibraryPreset, theirs: Preset, sheet: Sheet) -> Preset:
    preset = entry.preset.model_copy(update={"texture": theirs.texture})
    if not _same_art(sheet, library_sheet(entry)):
        if is_animated(theirs):
            config = {key: value for key, value in preset.config.items() if key != "frame"}
            config["anim"] = theirs.config["anim"]
            preset = preset.model_copy(update={"config": config, "anims": theirs.anims})
        else:
            frames = _frames_in_use(theirs, sheet)
            preset = with_texture(preset, theirs.texture, frames)
            if len(frames) == 1 < len(sheet.frames):
                preset = preset.model_copy(update={"config": preset.config | {"frame": frames}})
    size = usual_size(theirs)
    return preset if size in (0, 1) else with_scale_times(preset, size)


def _frames_in_use(preset: Preset, sheet: Sheet) -> list[str]:
    """Coins often share an atlas with the rest of a game's art."""
    chosen = choices_of(preset.config.get("frame", []), "frames")
    named = dict.fromkeys(str(name) for name in chosen if str(name) in sheet.frames)
    return list(named) or playing_order(sheet)


def usual_size(preset: Preset) -> float:
    """The middle of a random scale, or the peak of a changing one. It is 1 for the library's coins."""
    scale = preset.config.get("scale", preset.config.get("scaleX", 1))
    numbers = [abs(number) for number in numbers_of(scale)]
    changing = form_of(scale) in (Form.EASED, Form.CURVE)
    return round(max(numbers) if changing else (min(numbers) + max(numbers)) / 2, 3)
