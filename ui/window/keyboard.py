"""Working the window without a mouse: where Tab goes, and a ring around what it has reached."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFrame,
    QRadioButton,
    QTabBar,
    QWidget,
)

from ui.widgets.tab_order import order_tabs_as_laid_out
from ui.window.lazy_dock import LazyDock

KEYS = {
    "Next or previous control": "Tab; Shift+Tab",
    "Press the button that Tab has reached": "Space",
    "Cancel a drag": "Esc",
}
_ACROSS = (QTabBar, QAbstractSlider, QRadioButton, QAbstractItemView)
_OWN_KEYS: dict[int, tuple[type, ...]] = {
    Qt.Key.Key_Space: (QAbstractButton, QComboBox),
    Qt.Key.Key_Left: _ACROSS,
    Qt.Key.Key_Right: _ACROSS,
}
"""The transport's keys, and the controls that need them once Tab has led there."""


@contextmanager
def passing_over(docks: Iterable[LazyDock]) -> Iterator[None]:
    """Tab would also stop in a dock behind another tab, which Qt only moves out of the window."""
    docks = [dock for dock in docks if dock.isVisible() and dock.isEnabled()]
    behind = [dock for dock in docks if not dock.in_view]
    for dock in docks:
        if dock.in_view:
            order_tabs_as_laid_out(dock)
    for dock in behind:
        dock.setEnabled(False)
    try:
        yield
    finally:
        for dock in behind:
            dock.setEnabled(True)


class FocusRing(QObject):
    """A control that was clicked gets no ring, and leaves Space and the arrows to the transport.

    The focused widget's own shortcuts come before the window's. Qt would obey neither of two that clash.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._tabbing = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
            if ring := _ring_of(old):
                ring.setObjectName("")
                ring.hide()
                ring.deleteLater()
        if new:
            new.installEventFilter(self)
            if self._tabbing and not _ring_of(new):
                ring = QFrame(new, objectName="focus_ring")
                ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
                _fit_ring(new)
                ring.show()
        self._tabbing = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and isinstance(watched, QWidget):
            _fit_ring(watched)
        elif isinstance(event, QKeyEvent):
            self._tabbing = kind == QEvent.Type.KeyPress and event.key() in (
                Qt.Key.Key_Tab,
                Qt.Key.Key_Backtab,
            )
            wanted = not event.modifiers() and isinstance(watched, _OWN_KEYS.get(event.key(), ()))
            own = _own_action(watched, event)
            if kind == QEvent.Type.ShortcutOverride and (own or (wanted and _ring_of(watched))):
                event.accept()
                return True
            if kind == QEvent.Type.KeyPress and own:
                own.trigger()
                return True
        return False


def _own_action(widget: QObject, event: QKeyEvent) -> QAction | None:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    keys = QKeySequence(QKeyCombination(modifiers, event.keyCombination().key()))
    actions = widget.actions() if isinstance(widget, QWidget) else ()
    own = (each for each in actions if each.shortcutContext() == Qt.ShortcutContext.WidgetShortcut)
    return next((each for each in own if each.isEnabled() and keys in each.shortcuts()), None)


def _ring_of(widget: QObject) -> QFrame | None:
    return widget.findChild(QFrame, "focus_ring", Qt.FindChildOption.FindDirectChildrenOnly)


def _fit_ring(widget: QWidget) -> None:
    if ring := _ring_of(widget):
        box = widget.rect()
        ring.setGeometry(box)
        ring.setMask(QRegion(box) - QRegion(box.adjusted(2, 2, -2, -2)))
