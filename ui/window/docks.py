"""Which panels there are, and where they start."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from ui.panels.assets.panel import AssetsPanel
from ui.panels.emitter.panel import EmitterPanel
from ui.panels.layers import LayersPanel
from ui.panels.presets.panel import PresetsPanel
from ui.panels.settings import SettingsPanel
from ui.panels.timing import TimingPanel
from ui.widgets.panel import Panel
from ui.workbench import Workbench

LEFT, RIGHT, BOTTOM = (
    Qt.DockWidgetArea.LeftDockWidgetArea,
    Qt.DockWidgetArea.RightDockWidgetArea,
    Qt.DockWidgetArea.BottomDockWidgetArea,
)
_WIDTHS = {LEFT: 230, RIGHT: 350}


class Dock(NamedTuple):
    title: str
    area: Qt.DockWidgetArea
    make: Callable[[Workbench], Panel]


DOCKS = (
    Dock("Layers", LEFT, LayersPanel),
    Dock("Presets", LEFT, PresetsPanel),
    Dock("Assets", LEFT, AssetsPanel),
    Dock("Emitter", RIGHT, EmitterPanel),
    Dock("Timing", RIGHT, TimingPanel),
    Dock("Settings", RIGHT, SettingsPanel),
)
"""The docks of one area are its tabs, with the first in front."""


def add_dock(window: QMainWindow, title: str, area: Qt.DockWidgetArea, content: QWidget) -> QDockWidget:
    dock = QDockWidget(title, window, objectName=title)
    dock.setWidget(content)
    window.addDockWidget(area, dock)
    return dock


def add_docks(window: QMainWindow, bench: Workbench) -> dict[str, QDockWidget]:
    window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
    docks: dict[str, QDockWidget] = {}
    fronts: dict[Qt.DockWidgetArea, QDockWidget] = {}
    for title, area, make in DOCKS:
        panel = make(bench)
        dock = docks[title] = add_dock(window, title, area, panel)
        dock.visibilityChanged.connect(panel.set_in_view)
        if (front := fronts.setdefault(area, dock)) is not dock:
            window.tabifyDockWidget(front, dock)
            for each in (front, dock):
                each.setTitleBarWidget(QWidget())  # Its tab names it already.
    for area, front in fronts.items():
        front.raise_()
        window.resizeDocks([front], [_WIDTHS[area]], Qt.Orientation.Horizontal)
    return docks
