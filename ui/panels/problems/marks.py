"""The icon of each severity, and of each state of a checklist item."""

from functools import cache

from PySide6.QtGui import QIcon

from ui.style.glyphs import glyph_icon
from ui.style.theme import ACCENT, DIM_TEXT, ERROR

_MARKS = {
    **dict.fromkeys(("error", "failed"), ("mdi6.close-circle", ERROR)),
    **dict.fromkeys(("warning", "needs sign-off"), ("mdi6.alert", ACCENT)),
    "note": ("mdi6.information-outline", DIM_TEXT),
    "to do": ("mdi6.pencil-outline", DIM_TEXT),
    "passed": ("mdi6.check-circle", "#6cc79a"),
    "not applicable": ("mdi6.minus-circle-outline", DIM_TEXT),
}


@cache
def mark(kind: str) -> QIcon:
    modes = QIcon.Mode.Normal, QIcon.Mode.Selected
    return glyph_icon({(mode, QIcon.State.Off): _MARKS[kind] for mode in modes})
