"""The studio's look: dark, calm and dense, and the same on every system."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from font_roboto import font_files
from PySide6.QtGui import QBrush, QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from ui.style.glyphs import glyph_icon

GROUND, PANEL, CONTROL, HOVER = "#121418", "#1c1f25", "#2a2e36", "#383d48"
TEXT, DIM_TEXT, ACCENT, SELECTED, ERROR = "#e3e6ec", "#949caa", "#f0b93f", "#4a4127", "#ff8a7a"
GOOD, STALE, LINK = "#6fd29a", "#ff9f5a", "#8fbcff"
PHASE, SKIPPED, EMITTER, COASTING, LOOP = (
    "#3b4a68",
    "#6b4048",
    "#94701f",
    "#4a3d1e",
    "#544a24",
)


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    for face in ("Roboto", "RobotoBold"):
        QFontDatabase.addApplicationFont(font_files[face])
    font = QFont("Roboto")
    font.setPixelSize(12)
    application.setFont(font)
    application.setPalette(_palette())
    colours = {name: value for name, value in globals().items() if name.isupper()}
    colours["IMAGES"] = Path(str(files("ui.style") / "images")).as_posix()
    application.setStyleSheet(
        Template((files("ui.style") / "theme.qss").read_text("utf-8")).substitute(colours)
    )
    application.setWindowIcon(QIcon(str(files("assets") / "icon.png")))


def _palette() -> QPalette:
    palette, role = QPalette(QColor(CONTROL), QColor(PANEL)), QPalette.ColorRole
    colours = {
        **dict.fromkeys(
            (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText), TEXT
        ),
        role.Base: PANEL,
        role.AlternateBase: GROUND,
        role.ToolTipBase: CONTROL,
        role.PlaceholderText: DIM_TEXT,
        role.Highlight: SELECTED,
        role.Link: ACCENT,
    }
    for each, colour in colours.items():
        palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#5d6470"))
    return palette


@cache
def icon(name: str, checked_name: str = "") -> QIcon:
    """A Material Design icon, such as `mdi6.play`, which turns gold when its button is checked."""
    mode, state = QIcon.Mode, QIcon.State
    return glyph_icon(
        {
            (mode.Normal, state.Off): (name, "#c3c9d4"),
            (mode.Normal, state.On): (checked_name or name, ACCENT),
            (mode.Disabled, state.Off): (name, "#555b66"),
        }
    )


@cache
def brush(colour: str) -> QBrush:
    return QBrush(QColor(colour))
