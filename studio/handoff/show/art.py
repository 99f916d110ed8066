"""Where each frame and glyph lies, so that the runtime reads no atlas and no font's description."""

from collections.abc import Iterable

from studio.art.atlas import Cut
from studio.art.fonts import BitmapFont
from studio.art.picture import Picture
from studio.handoff.manifest import PackedArt
from studio.handoff.show.values import Data, fields_of, present


def art_data(art: PackedArt) -> Data:
    data: Data = fields_of(art, "key", "loader", "arguments", "images") | {"frames": []} | art.cuts
    # An outline font's one image is a specimen for the gallery.
    return data | {"face": art.arguments[0], "images": []} if art.loader == "font" else data


def frames_data(frames: Iterable[tuple[str, Picture, Cut]]) -> Data:
    return {"frames": [_frame(*each) for each in frames]}


def glyphs_data(font: BitmapFont) -> Data:
    kerning = {"".join(pair): by / font.size for pair, by in font.kerning.items() if all(pair)}
    glyphs = frames_data((name, glyph, font.cuts[name]) for name, glyph in font.glyphs.items())
    return glyphs | {"bitmapFont": {"size": font.size, "line": font.line, "kerning": kerning}}


def _frame(name: str, picture: Picture, cut: Cut) -> Data:
    # Phaser centres a particle's trimmed pixels, and rounds the halves down only if it is untrimmed.
    is_whole = (cut.width, cut.height) == (picture.width, picture.height)
    across, down = (side // 2 if is_whole else side / 2 for side in (cut.width, cut.height))
    return present(
        name=name,
        page=cut.page,
        x=cut.x,
        y=cut.y,
        w=cut.width,
        h=cut.height,
        left=picture.left,
        top=picture.top,
        width=picture.width,
        height=picture.height,
        pivot_x=picture.pivot[0],
        pivot_y=picture.pivot[1],
        half_width=across,
        half_height=down,
    )
