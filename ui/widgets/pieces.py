"""Small widgets that panels share. Whatever they show stays plain text."""

import inspect
import re
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ui.style.theme import icon
from ui.tasks import Tasks

_MAY_BREAK = "\N{ZERO WIDTH SPACE}"
_LONG_WORD = re.compile(r"[!-\u02ff\u0370-\u052f]{22,}")
"""In Latin, Greek or Cyrillic. Other scripts have their own rules, which Qt follows."""


class _Wrapping(QLabel):
    """A plain label breaks lines only between words, and clips a word that is wider than itself."""

    def setText(self, words: str) -> None:
        super().setText(_LONG_WORD.sub(lambda word: _MAY_BREAK.join(word[0]), words))

    def text(self) -> str:
        return super().text().replace(_MAY_BREAK, "")


def text(words: str = "", style: str = "") -> QLabel:
    """It wraps, and a long word cannot widen its dock."""
    label = _Wrapping(objectName=style, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setText(words)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def button(
    tasks: Tasks, title: str, run: Callable[[], object], style: str = "plain", tip: str = ""
) -> QPushButton:
    """`run` may be a coroutine function."""
    made = QPushButton(title, objectName=style, accessibleName=title.rstrip("…"), toolTip=tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: tasks.start(work) if inspect.iscoroutine(work := run()) else None)
    return made


def tool_button(
    name: str, run: Callable[[], object], glyph: str = "", text: str = "", tip: str = "", plain: bool = False
) -> QToolButton:
    """For a form, it is a chip or has no margin. A `plain` one is like a toolbar's."""
    made = QToolButton(
        text=text.replace("&", "&&"), accessibleName=name, toolTip=tip or ("" if text else name)
    )
    made.setObjectName("" if plain else "chip" if text else "flat")
    if glyph:
        made.setIcon(icon(glyph))
    if text:
        styles = Qt.ToolButtonStyle
        made.setToolButtonStyle(styles.ToolButtonTextBesideIcon if glyph else styles.ToolButtonTextOnly)
    made.clicked.connect(lambda: run())
    return made


def row(*widgets: QWidget | None) -> QWidget:
    """None takes up the slack."""
    line = QHBoxLayout(holder := QWidget())
    line.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        if widget:
            line.addWidget(widget, widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored)
        else:
            line.addStretch(1)
    return holder


def stack(holder: QWidget, *widgets: QWidget, margin: int = 10, spacing: int = 5) -> QVBoxLayout:
    column = QVBoxLayout(holder)
    column.setContentsMargins(margin, margin, margin, margin)
    column.setSpacing(spacing)
    for widget in widgets:
        column.addWidget(widget)
    return column


def fill(area: QScrollArea, widgets: list[QWidget], margin: int = 10) -> None:
    stack(body := QWidget(), *widgets, margin=margin).addStretch(1)
    replace_content(area, body)


def replace_content(area: QScrollArea, content: QWidget, keep_place: bool = True) -> None:
    place = area.verticalScrollBar().value() * keep_place
    if old := area.takeWidget():
        discard(old)
    area.setWidget(content)
    area.verticalScrollBar().setValue(place)


def discard(widget: QWidget) -> None:
    """It may be the sender of the signal being handled, so it cannot be deleted yet."""
    widget.hide()
    widget.deleteLater()


class Tile(QPushButton):
    """A button that holds other widgets, and is as tall as they need."""

    def __init__(self, name: str, chosen: bool, run: Callable[[], object]) -> None:
        super().__init__(objectName="tile", accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setProperty("chosen", chosen)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: run())

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QWidget.minimumSizeHint(self)
