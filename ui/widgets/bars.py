"""Small pieces for laying out toolbars the same way everywhere."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolBar, QToolButton, QWidget


def new_bar(name: str) -> QToolBar:
    return QToolBar(name, objectName=name, movable=False, iconSize=QSize(18, 18))


def add_commands(bar: QToolBar, actions: Mapping[str, QAction], *names: str, titled: bool = False) -> None:
    for name in names:
        bar.addAction(actions[name])
        if titled and isinstance(button := bar.widgetForAction(actions[name]), QToolButton):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)


def add_label(bar: QToolBar, text: str) -> None:
    bar.addWidget(QLabel(text, objectName="bar_label"))


def add_stretch(bar: QToolBar) -> None:
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
