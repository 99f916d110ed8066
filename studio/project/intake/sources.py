"""What a handful of files amounts to: an atlas with its image is one picture, and so are many frames."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from studio.art.image_files import IMAGE_SUFFIXES
from studio.art.limits import MAX_DESCRIPTION_BYTES
from studio.art.outline_fonts import FORMATS
from studio.art.records import read_xml
from studio.art.sheets import ATLAS_READERS
from studio.art.texture_packer import ATLAS_KEYS
from studio.audio.sprite import SPRITE_KEYS
from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.project.asset_files import Source
from studio.project.assets import AssetKind

SOUND_SUFFIXES = (".wav", ".mp3", ".m4a", ".ogg")
FONT_SUFFIXES = (".fnt", *FORMATS)
SUFFIXES = (*IMAGE_SUFFIXES, *ATLAS_READERS, *FONT_SUFFIXES, *SOUND_SUFFIXES)


def sources_among(paths: Sequence[Path]) -> list[Source]:
    images = [path for path in paths if is_image(path)]
    sources = [Source(kind_of(path), path) for path in paths if not is_image(path)]
    claimed: set[Path] = set()
    for index, source in enumerate(sources):
        try:
            claimed.update(source.files())
        except InputError:
            if len(images) != 1 or source.kind == "sound" or source.path.is_dir():
                raise
            # The atlas or font does not find its image, and the user has brought one.
            sources[index] = replace(source, image=images[0])
            claimed.update(sources[index].files())
    recordings = {file for source in sources if source.is_audio_sprite for file in source.files()[1:]}
    sources = [source for source in sources if source.path not in recordings]
    loose = [image for image in images if image not in claimed]
    if len(loose) == 1 and len(paths) == 2 and _has_one_page(sources[0]):
        return [replace(sources[0], image=loose[0])]
    if len(loose) > 1:
        return [*sources, Source("picture", loose[0].parent, loose_frames=tuple(loose))]
    return [*sources, *(_atlas_of(image) or Source("picture", image) for image in loose)]


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES and not path.is_dir()


def kind_of(path: Path) -> AssetKind:
    suffix = path.suffix.lower()
    if path.is_dir():
        return "picture"
    if suffix == ".json":
        data = parse_json(read_text(path, MAX_DESCRIPTION_BYTES), path)
        keys = set(data) if isinstance(data, dict) else set()
        return "sound" if keys & SPRITE_KEYS and not keys & ATLAS_KEYS else "picture"
    if suffix == ".xml":
        return "font" if read_xml(path).count("char") else "picture"
    if suffix not in SUFFIXES:
        raise InputError(f"is not a picture, font or sound; those end in {', '.join(SUFFIXES)}", path)
    return "font" if suffix in FONT_SUFFIXES else "sound"


def _has_one_page(source: Source) -> bool:
    return source.kind != "sound" and not source.path.is_dir() and len(source.files()) == 2


def _atlas_of(image: Path) -> Source | None:
    """The atlas or font of the same name that this image is a page of. Nobody wants the bare page."""
    for suffix in (*ATLAS_READERS, ".fnt"):
        with suppress(InputError):
            path = image.with_suffix(suffix)
            if path.is_file() and image in (source := Source(kind_of(path), path)).files():
                return source
    return None
