"""A button that shows an ease, and opens a gallery of them all."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil, floor

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QToolButton, QWidgetAction

from studio.base.easing import EASE_NAMES, canonical_name
from studio.project.clips.tracks import HOLD
from studio.timeline.clips.curves import ease_of
from ui.style.theme import ACCENT, GROUND

_WIDTH, _HEIGHT, _SHARPNESS = 46, 30, 2
_COLUMNS, _CELL = 6, QSize(84, 54)
_NAME = Qt.ItemDataRole.UserRole
BEZIER = "Bézier"
_FOR_KEYS: dict[str, Callable[[float], float]] = {HOLD: floor, BEZIER: ease_of((0.8, 0, 0.2, 1))}
"""What a clip's key may have besides Phaser's eases."""


@cache
def _thumbnail(name: str) -> QIcon:
    pixmap = QPixmap(_WIDTH * _SHARPNESS, _HEIGHT * _SHARPNESS)
    pixmap.fill(QColor(GROUND))
    share = _FOR_KEYS.get(name) or ease_of(name, 4 if name == "Stepped" else None)
    points = [
        QPointF(4 + (_WIDTH - 8) * step / 96, _HEIGHT - 6 - (_HEIGHT - 12) * share(step / 96))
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


class _Gallery(QListWidget):
    def __init__(self, names: Sequence[str], current: str) -> None:
        super().__init__()
        self.setAccessibleName("Eases")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setIconSize(QSize(_WIDTH, _HEIGHT))
        self.setGridSize(_CELL)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedSize(_COLUMNS * _CELL.width() + 4, ceil(len(names) / _COLUMNS) * _CELL.height() + 4)
        # Each family's three directions sit side by side, and those without any come last.
        for name in sorted(names, key=lambda name: "." not in name):
            item = QListWidgetItem(_thumbnail(name), _short(name), self)
            item.setData(_NAME, name)
            item.setSizeHint(_CELL - QSize(2, 2))
            if name == current:
                self.setCurrentItem(item)


class EaseButton(QToolButton):
    chosen = Signal(str)

    def __init__(self, name: str, for_keys: bool = False) -> None:
        super().__init__()
        self._names = (*EASE_NAMES, *(_FOR_KEYS if for_keys else ()))
        self.setAccessibleName(name)
        self.setObjectName("chip")
        self.setToolTip("Choose an ease")
        self.setIconSize(QSize(24, 16))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._ease = "Linear"
        self.clicked.connect(self._open)

    def show_ease(self, name: str) -> None:
        self._ease = name if name in self._names else canonical_name(name) or "Linear"
        self.setIcon(_thumbnail(self._ease))
        self.setText(_short(self._ease))

    def _open(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        gallery = _Gallery(self._names, self._ease)
        for signal in (gallery.itemClicked, gallery.itemActivated):
            signal.connect(partial(self._choose, menu))
        action = QWidgetAction(menu)
        action.setDefaultWidget(gallery)
        menu.addAction(action)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        gallery.setFocus()

    def _choose(self, menu: QMenu, item: QListWidgetItem) -> None:
        if menu.isVisible():  # Where one click activates, it is reported twice.
            menu.close()
            self.chosen.emit(item.data(_NAME))
