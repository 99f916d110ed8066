"""Icons from the Material Design font that QtAwesome ships.

QtAwesome itself is not imported: it loads all of Qt's classes and twelve fonts, a fifth of the launch.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPixmap

Looks: TypeAlias = Mapping[tuple[QIcon.Mode, QIcon.State], tuple[str, str]]
"""A name such as `mdi6.play`, and a colour, for each mode and state."""

_SIZES = (16, 18, 32)
"""Those of the menus, the bars and the rounds' badges."""


def glyph_icon(looks: Looks) -> QIcon:
    icon = QIcon()
    densities = {1, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}
    for (mode, state), (name, colour) in looks.items():
        for size in {round(size * density) for size in _SIZES for density in densities}:
            icon.addPixmap(_pixmap(name, colour, size), mode, state)
    return icon


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and each name's code point in hexadecimal."""
    package = find_spec("qtawesome")
    assert package and package.origin
    names, face = (
        next(Path(package.origin).parent.glob(f"fonts/materialdesignicons6-webfont*.{suffix}"))
        for suffix in ("json", "ttf")
    )
    families = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(face)))
    return families[0], json.loads(names.read_bytes())


def _pixmap(name: str, colour: str, size: int) -> QPixmap:
    family, codes = _font()
    font = QFont(family)
    font.setPixelSize(round(size * 0.875))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        glyph = chr(int(codes[name.removeprefix("mdi6.")], 16))
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, glyph)
    return pixmap
