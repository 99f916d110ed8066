"""Small pieces for laying out toolbars the same way everywhere."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QActionEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolBar, QToolButton, QWidget

from ui.style.theme import icon


class _Bar(QToolBar):
    def actionEvent(self, event: QActionEvent) -> None:
        """Qt's own buttons refuse the keyboard."""
        super().actionEvent(event)
        if event.type() == QEvent.Type.ActionAdded:
            button = self.widgetForAction(event.action())
            if isinstance(button, QToolButton):
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)


def new_bar(name: str) -> QToolBar:
    bar = _Bar(name, objectName=name, movable=False, iconSize=QSize(18, 18))
    if more := bar.findChild(QToolButton, "qt_toolbar_ext_button"):
        more.setIcon(icon("mdi6.dots-vertical"))  # Qt's own is black.
    return bar


def add_commands(bar: QToolBar, actions: Mapping[str, QAction], *names: str, titled: bool = False) -> None:
    for name in names:
        _add_button(bar, actions[name], titled)


def panel_action(
    owner: QWidget, title: str, work: Callable[[], object], glyph: str = "", keys: str = "", tip: str = ""
) -> QAction:
    """Its `keys` work while `owner` has the keyboard."""
    action = QAction(title, owner, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip((tip or title) + (shown and f"  ({shown})"))
    if glyph:
        action.setIcon(icon(glyph))
    action.triggered.connect(lambda: work())
    owner.addAction(action)
    return action


def add_action(bar: QToolBar, action: QAction, titled: bool = False) -> QAction:
    """A panel's own, which is in no menu."""
    _add_button(bar, action, titled).setAccessibleName(action.text())
    return action


def _add_button(bar: QToolBar, action: QAction, titled: bool) -> QWidget:
    bar.addAction(action)
    if isinstance(button := bar.widgetForAction(action), QToolButton) and titled:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def add_label(bar: QToolBar, text: str) -> None:
    bar.addWidget(QLabel(text, objectName="bar_label"))


def add_stretch(bar: QToolBar) -> None:
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
