"""What a handful of files amounts to: an atlas with its image is one picture, and so are many frames."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from studio.art.animated import FILM_SUFFIXES, is_animated
from studio.art.image_files import IMAGE_SUFFIXES
from studio.art.limits import MAX_DESCRIPTION_BYTES, refuse_more
from studio.art.outline_fonts import FORMATS
from studio.art.records import read_xml
from studio.art.sheets import ATLAS_READERS
from studio.art.texture_packer import ATLAS_KEYS
from studio.audio.sprite import SPRITE_KEYS
from studio.base.errors import InputError
from studio.base.files import naming, read_json
from studio.project.asset_files import Source
from studio.project.assets import AssetKind
from studio.skeletons.files import (
    ATLAS,
    BINARY,
    SKELETON_KEYS,
    atlas_files,
    find_atlas,
    is_atlas,
    is_skeleton,
)

SOUND_SUFFIXES = (".wav", ".mp3", ".m4a", ".ogg")
FONT_SUFFIXES = (".fnt", *FORMATS)
SUFFIXES = (*IMAGE_SUFFIXES, *FILM_SUFFIXES, *ATLAS_READERS, *FONT_SUFFIXES, *SOUND_SUFFIXES, BINARY, ATLAS)
MOST_SKELETONS = 500
_FOLDERS_DEEP = 3


def sources_among(paths: Sequence[Path]) -> list[Source]:
    skeletons, taken = skeletons_among(paths)
    rest = [path for path in paths if path not in taken]
    films = [path for path in rest if (is_image(path) or _is_film(path)) and is_animated(path)]
    others = _others_among([path for path in rest if path not in films])
    return [*skeletons, *(Source("picture", path, animated=True) for path in films), *others]


def _is_film(path: Path) -> bool:
    return path.suffix.lower() in FILM_SUFFIXES and not path.is_dir()


def skeletons_among(paths: Sequence[Path]) -> tuple[list[Source], set[Path]]:
    """With all the paths that they account for. An atlas alone stands for the skeletons that use it."""
    atlases = [path for path in paths if is_atlas(path)]
    chosen = [path for path in paths if is_skeleton(path)]
    inside = {path: _skeletons_in(path, _FOLDERS_DEEP) for path in paths if path.is_dir()}
    found = [*chosen, *(each for own in inside.values() for each in own)]
    for atlas in () if chosen else atlases:
        if not (own := [each for each in _skeletons_in(atlas.parent, 1) if find_atlas(each) == atlas]):
            raise InputError("is a Spine atlas with no skeleton beside it; bring that along with it", atlas)
        found += own
    refuse_more(len(found), MOST_SKELETONS, "skeletons", paths[0] if paths else "")
    brought = atlases[0] if len(atlases) == 1 else None
    sources = [
        Source("skeleton", each, atlas=(each in chosen and brought) or find_atlas(each))
        for each in dict.fromkeys(found)
    ]
    pages = (page for atlas in {each.atlas for each in sources} if atlas for page in atlas_files(atlas))
    return sources, {*chosen, *atlases, *pages, *(folder for folder, own in inside.items() if own)}


def _skeletons_in(folder: Path, depth: int) -> list[Path]:
    """Where one was exported in both forms, the JSON. Only a folder with an atlas is looked into."""
    with naming(folder):
        entries = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    found = [*filter(is_skeleton, entries)] if any(map(is_atlas, entries)) else []
    found = [
        each for each in found if each.suffix.lower() != BINARY or each.with_suffix(".json") not in found
    ]
    below = (each for each in entries if depth > 1 and each.is_dir() and each.name != "node_modules")
    return [*found, *(each for inner in below for each in _skeletons_in(inner, depth - 1))]


def _others_among(paths: Sequence[Path]) -> list[Source]:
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
    if path.is_dir() or _is_film(path):
        return "picture"
    if suffix == ".json":
        data = read_json(path, MAX_DESCRIPTION_BYTES)
        keys = set(data) if isinstance(data, dict) else set()
        if keys >= SKELETON_KEYS:
            return "skeleton"
        return "sound" if keys & SPRITE_KEYS and not keys & ATLAS_KEYS else "picture"
    if suffix == BINARY:
        return "skeleton"
    if suffix == ".xml":
        return "font" if read_xml(path).count("char") else "picture"
    if suffix not in SUFFIXES:
        raise InputError(
            f"is not a picture, font, sound or skeleton; those end in {', '.join(SUFFIXES)}", path
        )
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
