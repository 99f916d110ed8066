"""Which typeface draws a character: Roboto, else Noto Sans CJK, else one that the computer has."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import font_roboto
import noto_cjk_sans_otc
from PIL import ImageFont, features

_IN_NO_FACE = "\U0010ffff"
_PROBE_SIZE = 24
UNITS = 2048
"""The size at which faces are measured."""
_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_PLAIN_FAMILIES = ("notosans", "segoeui", "nirmala", "leelaw", "arial", "dejavusans")


class Face(NamedTuple):
    file: str
    number: int = 0
    """Within a collection."""


ROBOTO, ROBOTO_BOLD = (Face(font_roboto.font_files[name]) for name in ("Roboto", "RobotoBold"))
_SIMPLIFIED_CHINESE = Face(str(noto_cjk_sans_otc.FONT_PATH), 2)
"""It has all of Traditional Chinese, Japanese and Korean too."""
BUNDLED = (ROBOTO, ROBOTO_BOLD, _SIMPLIFIED_CHINESE)


@lru_cache(maxsize=64)
def sized(face: Face, size: float) -> ImageFont.FreeTypeFont:
    # Raqm joins Arabic and Indic letters, but is not on every machine, so the bundled faces do without it.
    joins = face not in BUNDLED and features.check("raqm")
    engine = ImageFont.Layout.RAQM if joins else ImageFont.Layout.BASIC
    return ImageFont.truetype(face.file, max(size, 1), face.number, layout_engine=engine)


@lru_cache(maxsize=4096)
def face_for(char: str) -> Face:
    """Roboto, which draws a box, if no face has it."""
    if char.isascii() or char.isspace():
        return ROBOTO
    faces = chain([ROBOTO, _SIMPLIFIED_CHINESE], chain.from_iterable(map(_faces_in, _FONT_FOLDERS)))
    return next((face for face in faces if _has(face, char)), ROBOTO)


def pieces(text: str) -> Iterator[str]:
    """What is drawn in one go: a character of Roboto, or a stretch in another face with its spaces."""
    faces = [face_for(char) for char in text]
    for at in range(1, len(text)):
        between = text[at] == " " and faces[at - 1 : at] == faces[at + 1 : at + 2]
        if between or (faces[at - 1] != ROBOTO and unicodedata.category(text[at]) in ("Mn", "Mc", "Cf")):
            faces[at] = faces[at - 1]
    for face, run in groupby(zip(faces, text, strict=True), lambda pair: pair[0]):
        chars = [char for _, char in run]
        yield from chars if face == ROBOTO else ["".join(chars)]


def _has(face: Face, char: str) -> bool:
    with suppress(OSError):  # A damaged file, or colour emoji, which come in fixed sizes.
        engine = ImageFont.Layout.BASIC
        return draws(ImageFont.truetype(face.file, _PROBE_SIZE, face.number, layout_engine=engine), char)
    return False


def draws(font: ImageFont.FreeTypeFont, char: str) -> bool:
    """Pillow does not tell, but a face draws all that it lacks alike."""
    with suppress(OSError):  # A damaged glyph.
        drawn, lacking = (font.getmask(each) for each in (char, _IN_NO_FACE))
        return (drawn.size, bytes(drawn)) != (lacking.size, bytes(lacking))
    return False


@cache
def _faces_in(name: str) -> list[Face]:
    """Plain sans faces first. A family's regular weight has its shortest name, or says so."""
    folder = Path(os.path.expandvars(os.path.expanduser(name)))  # noqa: PTH111  It never raises.
    files = folder.rglob("*.[ot]t[fc]") if folder.is_absolute() else ()

    def rank(file: Path) -> tuple[bool, int, str]:
        stem = file.stem.casefold().removesuffix("-regular")
        return not stem.startswith(_PLAIN_FAMILIES), len(stem), stem

    # macOS's LastResort has a labelled box for everything.
    return [Face(str(file)) for file in sorted(files, key=rank) if file.stem != "LastResort"]
