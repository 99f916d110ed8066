"""One symbol gets an artist's picture, in a new atlas that keeps every other symbol's."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from studio.art.images import to_image, to_pixels
from studio.art.picture import Picture, Pixels, Sheet
from studio.capture.packing import write_pages
from studio.project.asset_files import Source
from studio.project.changes.symbol_edits import choose_frame
from studio.project.edits import Changes
from studio.project.intake.asset_changes import asset_path
from studio.project.intake.frame_matching import frames_asked_for
from studio.project.intake.importing import import_asset
from studio.project.media import Media
from studio.project.project import Project
from studio.project.symbols import CELL, SymbolRow

SYMBOLS = "symbols"
_LONGEST_SIDE = 4 * CELL


def with_picture(project: Project, media: Media, row: SymbolRow, picture: Picture) -> Changes:
    """A row for a value gets a frame of its own, so that the plain symbol stays as it is."""
    frame = "_".join(re.findall(r"[\w+.]+", row.title.replace("×", "x"))) if row.has_value else ""
    name, old = frame or row.symbol, media.sheet(SYMBOLS)
    changes = with_frames(project, media, {name: _shaped_like(picture, old.frames.get(name, old.first))})
    return changes if frame == row.frame else {**changes, **choose_frame(project, row, frame)}


def with_frames(project: Project, media: Media, new: Mapping[str, Picture]) -> Changes:
    """The picture `symbols` with these frames added or replaced. The new atlas is written to the project."""
    old, asked = media.sheet(SYMBOLS), frames_asked_for(project, SYMBOLS)
    if problem := media.problems.get(SYMBOLS):
        raise problem
    frames = {**(old.frames if len(old.frames) > 1 else dict.fromkeys(asked, old.first)), **new}
    with TemporaryDirectory(prefix="winstage-") as scratch:
        pages = write_pages(Path(scratch), SYMBOLS, Sheet(frames), convert=_without_loss)
        (atlas := Path(scratch, f"{SYMBOLS}.json")).write_text(json.dumps({"textures": pages}), "utf-8")
        asset = import_asset(media.root, Source("picture", atlas))
    listed = {name: name for name in project.assets.assets[SYMBOLS].frames}
    return {asset_path(SYMBOLS): asset.model_copy(update={"frames": listed})}


def _without_loss(pixels: Pixels) -> Image.Image:
    """Pillow rounds down, which would darken every symbol's edges a little with each new atlas."""
    alpha = pixels[..., 3:].astype(np.uint16)
    colours = (pixels[..., 2::-1].astype(np.uint16) * 255 + alpha // 2) // np.maximum(alpha, 1)
    return Image.fromarray(np.dstack([colours.clip(max=255), alpha]).astype(np.uint8))


def _shaped_like(picture: Picture, model: Picture) -> Picture:
    """Clips stretch a frame to fill the cell, so clear margins give it the shape of the one before."""
    grown = max(picture.width / model.width, picture.height / model.height)
    width, height = round(model.width * grown), round(model.height * grown)
    shrink = min(_LONGEST_SIDE / max(width, height), 1)

    def shrunk(length: float) -> int:
        return max(round(length * shrink), 1)

    image = to_image(picture.pixels)
    image = image.resize((shrunk(image.width), shrunk(image.height)), Image.Resampling.LANCZOS)
    frame = Image.new("RGBA", (shrunk(width), shrunk(height)))
    left, top = picture.left + (width - picture.width) / 2, picture.top + (height - picture.height) / 2
    frame.paste(image, (round(left * shrink), round(top * shrink)))
    return Picture(to_pixels(frame), *frame.size)
