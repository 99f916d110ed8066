"""A button that shows an ease, and opens a gallery of them all."""

from functools import cache, partial

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget, QWidgetAction

from studio.base.easing import EASE_NAMES, canonical_name, ease
from ui.window.theme import ACCENT, GROUND

_WIDTH, _HEIGHT, _SHARPNESS = 46, 30, 2
_COLUMNS = 6


@cache
def _thumbnail(name: str) -> QIcon:
    pixmap = QPixmap(_WIDTH * _SHARPNESS, _HEIGHT * _SHARPNESS)
    pixmap.fill(QColor(GROUND))
    params = (4,) if name == "Stepped" else ()
    points = [
        QPointF(4 + (_WIDTH - 8) * step / 96, _HEIGHT - 6 - (_HEIGHT - 12) * ease(name, step / 96, params))
        for step in range(97)
    ]
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SHARPNESS, _SHARPNESS)
        painter.setPen(QPen(QColor(ACCENT), 1.4))
        painter.drawPolyline(points)
    return QIcon(pixmap)


def _short(name: str) -> str:
    return name.replace(".ease", " ")


class EaseButton(QToolButton):
    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setObjectName("chip")
        self.setToolTip("Choose an ease")
        self.setIconSize(QSize(24, 16))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._ease = "Linear"
        self.clicked.connect(self._open)

    def show_ease(self, name: str) -> None:
        self._ease = canonical_name(name) or "Linear"
        self.setIcon(_thumbnail(self._ease))
        self.setText(_short(self._ease))

    def _open(self) -> None:
        menu = QMenu(self)
        gallery = QWidget(menu)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grid = QGridLayout(gallery)
        grid.setContentsMargins(2, 2, 2, 2)
        grid.setSpacing(0)
        # Each family's three directions sit side by side, and the two without any come last.
        for place, name in enumerate(sorted(EASE_NAMES, key=lambda name: "." not in name)):
            button = QToolButton(text=_short(name), icon=_thumbnail(name), iconSize=QSize(_WIDTH, _HEIGHT))
            button.setAccessibleName(name)
            button.setFixedWidth(84)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setCheckable(True)
            button.setChecked(name == self._ease)
            button.clicked.connect(partial(self._choose, menu, name))
            grid.addWidget(button, *divmod(place, _COLUMNS))
        action = QWidgetAction(menu)
        action.setDefaultWidget(gallery)
        menu.addAction(action)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self, menu: QMenu, name: str, _checked: bool = False) -> None:
        menu.close()
        self.chosen.emit(name)
