"""A picture, a font or a skeleton as Phaser loads it, whatever form the artist keeps it in."""

import json
from dataclasses import replace
from pathlib import Path

from PIL import Image

from studio.art.atlas import Cut
from studio.art.fonts import BitmapFont, read_font
from studio.art.images import to_image
from studio.art.outline_fonts import FORMATS
from studio.art.picture import CENTRE, Sheet
from studio.art.sheets import BASE_FRAME
from studio.art.text import render_text
from studio.capture.packing import write_pages
from studio.handoff.manifest import PackedArt
from studio.handoff.pack_files import copy_file, write_file
from studio.handoff.show.art import frames_data, glyphs_data
from studio.handoff.show.skeletons import write_skeleton
from studio.project.asset_files import Source
from studio.project.assets import Asset
from studio.project.media import Media
from studio.references.content_hashes import asset_files

FOLDER = "art"
_AS_THEY_ARE = (".png", ".jpg", ".jpeg", ".webp")
_SPECIMEN = "WIN 123"


def write_art(made: Path, stem: str, key: str, asset: Asset, media: Media, quick: bool = False) -> PackedArt:
    """`asset` is the `key` of `media`. `quick` leaves new pictures uncompressed."""
    if asset.kind == "picture":
        return _write_texture(made, stem, key, asset, media, 0 if quick else -1)
    return (_write_font if asset.kind == "font" else write_skeleton)(made, stem, key, asset, media.root)


def _write_font(made: Path, stem: str, key: str, asset: Asset, root: Path) -> PackedArt:
    """Files keep the names in the description."""
    names = []
    for file in asset_files(root, asset):
        names.append(name := f"fonts/{stem}/{file.name}")
        copy_file(file, made / name)
    description, *images = names
    if kind := FORMATS.get(Path(description).suffix.lower()):
        specimen = f"fonts/{stem}/specimen.png"
        to_image(render_text(_SPECIMEN, 96, font=read_font(made / description)).pixels).save(made / specimen)
        return PackedArt(
            key=key, loader="font", arguments=(description, kind), images=(specimen,), status=asset.status
        )
    arguments = images[0], description
    font = read_font(made / description, None if images[1:] else made / images[0])
    assert isinstance(font, BitmapFont)
    return PackedArt(
        key=key,
        loader="bitmapFont",
        arguments=arguments,
        images=(*images,),
        status=asset.status,
        cuts=glyphs_data(font),
    )


def _write_texture(made: Path, stem: str, key: str, asset: Asset, media: Media, level: int) -> PackedArt:
    sheet = media.sheet(key)
    (made / FOLDER).mkdir(exist_ok=True)
    image, atlas, status = f"{FOLDER}/{stem}.png", f"{FOLDER}/{stem}.json", asset.status
    if list(sheet.frames) == [BASE_FRAME] and sheet.first.pivot != CENTRE:
        sheet = Sheet({key: sheet.first})  # Only an atlas can hold a pivot.
    if list(sheet.frames) == [BASE_FRAME]:
        source = Source.of(media.root, asset).path
        if source.suffix.lower() in _AS_THEY_ARE and not (asset.frame or asset.grid):
            copy_file(source, made / (image := f"{FOLDER}/{stem}{source.suffix.lower()}"))
        else:
            whole = Image.new("RGBA", (sheet.first.width, sheet.first.height))
            whole.paste(to_image(sheet.first.pixels), (sheet.first.left, sheet.first.top))
            whole.save(made / image, compress_level=level)
        size = sheet.first.width, sheet.first.height
        cuts = frames_data([(BASE_FRAME, replace(sheet.first, left=0, top=0), Cut(0, 0, 0, *size))])
        return PackedArt(
            key=key, loader="image", arguments=(image,), images=(image,), status=status, cuts=cuts
        )
    pages = write_pages(made / FOLDER, stem, sheet, level)
    meta = {"app": "Winstage", "scale": "1"}
    cuts = frames_data(
        (each["filename"], sheet.frames[each["filename"]], Cut(number, *each["frame"].values()))
        for number, page in enumerate(pages)
        for each in page["frames"]
    )
    if len(pages) == 1:
        description = {"frames": pages[0].pop("frames"), "meta": meta | pages[0]}
        texture = PackedArt(key=key, loader="atlas", arguments=(image, atlas), images=(image,), status=status)
    else:
        description = {"textures": pages, "meta": meta}
        images = tuple(f"{FOLDER}/{page['image']}" for page in pages)
        texture = PackedArt(
            key=key, loader="multiatlas", arguments=(atlas, FOLDER), images=images, status=status
        )
    write_file(made / atlas, json.dumps(description, indent=1) + "\n")
    return texture.model_copy(update={"cuts": cuts})
