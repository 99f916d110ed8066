"""What an artist's file can be used for, and what it is most likely meant for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from studio.audio.sprite import read_audio_sprite
from studio.project.asset_files import Source
from studio.project.assets import LABEL_FONT, AssetKind
from studio.project.names import unused_name
from studio.project.project import Project


def lacking_textures(project: Project) -> list[str]:
    """The keys that presets name, and no asset has."""
    return sorted({preset.texture for preset in project.presets.values()} - project.assets.assets.keys())


def replaceable_keys(project: Project, kind: AssetKind) -> list[str]:
    awaited = {
        "picture": lacking_textures(project),
        "font": [LABEL_FONT],
    }.get(kind, [])
    return list(dict.fromkeys([*project.asset_keys(kind), *awaited]))


def likely_replaced(project: Project, source: Source) -> str | None:
    """The asset that has the name of `source`, or is alone in having a file of that name."""
    keys, assets = replaceable_keys(project, source.kind), project.assets.assets
    name = source.name.casefold()
    by_key = [key for key in keys if key.casefold() == name]
    by_file = [
        key for key in keys if key in assets and PurePosixPath(assets[key].file).stem.casefold() == name
    ]
    return by_key[0] if by_key else by_file[0] if len(by_file) == 1 else None


def sounds_of(project: Project, sprite: Source) -> dict[str, Source]:
    """An audio sprite's sounds, by the keys that they would get."""
    return keyed(project, [replace(sprite, segment=each) for each in read_audio_sprite(sprite.path).segments])


def keyed(project: Project, sources: Sequence[Source]) -> dict[str, Source]:
    """By the keys that they would get. One replaces an asset of the same kind and name."""
    named: dict[str, Source] = {}
    for source in sources:
        key, alike = source.name, project.asset_keys(source.kind)
        if key in project.assets.assets and key not in alike:  # So that it gets the same key the next time.
            key = unused_name(f"{key}_{source.kind}", ())
        if key in named or key not in alike:
            key = unused_name(key, {*project.assets.assets, *named})
        named[key] = source
    return named
