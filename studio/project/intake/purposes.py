"""What an artist's file can be used for, and what it is most likely meant for."""

from collections.abc import Mapping

from studio.art.picture import Sheet
from studio.project.asset_files import Content, Source
from studio.project.assets import LABEL_FONT, AssetKind
from studio.project.intake.frame_matching import match_frames
from studio.project.project import Project

_SMALLEST_BACKGROUND = 640
_FEWEST_TELLING_FRAMES = 5


def lacking_textures(project: Project) -> list[str]:
    """The keys that presets name, and no asset has."""
    return sorted({preset.texture for preset in project.presets.values()} - project.assets.assets.keys())


def replaceable_keys(project: Project, kind: AssetKind) -> list[str]:
    awaited = {"picture": lacking_textures(project), "font": [LABEL_FONT], "sound": []}[kind]
    return list(dict.fromkeys([*project.asset_keys(kind), *awaited]))


def likely_replaced(
    project: Project, source: Source, content: Content, asked: Mapping[str, list[str]]
) -> str | None:
    """The asset that `source` seems made to replace. `asked` has the frames that the game asks of each."""
    keys = replaceable_keys(project, source.kind)
    textures = {preset.texture for preset in project.presets.values()} & project.assets.assets.keys()
    if source.name in keys and source.name not in textures:
        return source.name
    if not isinstance(content, Sheet):
        return keys[0] if source.kind == "font" else None
    for key, wanted in asked.items():
        if len(match_frames(wanted, [*content.frames])) >= max(len(wanted) / 2, _FEWEST_TELLING_FRAMES):
            return key
    picture = content.first
    is_large = len(content.frames) == 1 and min(picture.width, picture.height) >= _SMALLEST_BACKGROUND
    if is_large and picture.pixels[..., 3].min() == 255:
        return "background_landscape" if picture.width >= picture.height else "background_portrait"
    return None
