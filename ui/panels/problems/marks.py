"""The icon of each severity, and of each state of a checklist item."""

from functools import cache

import qtawesome
from PySide6.QtGui import QIcon

from ui.window.theme import ACCENT, DIM_TEXT, ERROR

_MARKS = {
    **dict.fromkeys(("error", "failed"), ("mdi6.close-circle", ERROR)),
    **dict.fromkeys(("warning", "needs sign-off"), ("mdi6.alert", ACCENT)),
    "note": ("mdi6.information-outline", DIM_TEXT),
    "passed": ("mdi6.check-circle", "#6cc79a"),
    "not applicable": ("mdi6.minus-circle-outline", DIM_TEXT),
}


@cache
def mark(kind: str) -> QIcon:
    name, colour = _MARKS[kind]
    drawn: QIcon = qtawesome.icon(name, color=colour)
    return drawn
