"""A picture as Phaser loads it, whatever form the artist keeps it in."""

import json
from pathlib import Path
from typing import Any

from PIL import Image

from studio.art.images import to_image
from studio.art.picture import Sheet
from studio.art.sheets import BASE_FRAME
from studio.capture.packing import atlas_entry, pack, page_picture
from studio.handoff.manifest import Texture
from studio.project.assets import Status

FOLDER = "art"


def write_texture(made: Path, stem: str, key: str, sheet: Sheet, status: Status) -> Texture:
    (made / FOLDER).mkdir(exist_ok=True)
    image, atlas = f"{FOLDER}/{stem}.png", f"{FOLDER}/{stem}.json"
    if list(sheet.frames) == [BASE_FRAME]:
        whole = Image.new("RGBA", (sheet.first.width, sheet.first.height))
        whole.paste(to_image(sheet.first.pixels), (sheet.first.left, sheet.first.top))
        whole.save(made / image)
        return Texture(key=key, loader="image", arguments=(image,), images=(image,), status=status)
    pages = _write_pages(made / FOLDER, stem, sheet)
    meta = {"app": "Winstage", "scale": "1"}
    if len(pages) == 1:
        description = {"frames": pages[0].pop("frames"), "meta": meta | pages[0]}
        texture = Texture(key=key, loader="atlas", arguments=(image, atlas), images=(image,), status=status)
    else:
        description = {"textures": pages, "meta": meta}
        images = tuple(f"{FOLDER}/{page['image']}" for page in pages)
        texture = Texture(
            key=key, loader="multiatlas", arguments=(atlas, FOLDER), images=images, status=status
        )
    (made / atlas).write_text(json.dumps(description, indent=1) + "\n", "utf-8", newline="\n")
    return texture


def _write_pages(folder: Path, stem: str, sheet: Sheet) -> list[dict[str, Any]]:
    """In the sheet's order, since an emitter that names no frame draws the first."""
    images = {id(frame.pixels): to_image(frame.pixels) for frame in sheet.frames.values()}
    cuts = dict(zip(images, pack([image.size for image in images.values()]), strict=True))
    pages: list[dict[str, Any]] = []
    for page in dict.fromkeys(cut.page for cut in cuts.values()):
        picture = page_picture([(images[key], cut) for key, cut in cuts.items() if cut.page == page])
        picture.save(folder / (file := f"{stem}.{len(pages) + 1}.png" if pages else f"{stem}.png"))
        frames = [
            atlas_entry(name, cut, (frame.left, frame.top), (frame.width, frame.height))
            for name, frame in sheet.frames.items()
            if (cut := cuts[id(frame.pixels)]).page == page
        ]
        size = {"w": picture.width, "h": picture.height}
        pages.append({"image": file, "format": "RGBA8888", "size": size, "frames": frames})
    return pages
