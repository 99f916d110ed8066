"""The three workspaces, which arrange the same docks for an artist, a producer and a tester."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabBar, QTabWidget, QWidget

from ui.widgets.panel import Panel
from ui.window.docks import BOTTOM, CENTRES, DOCKS, RIGHT, SIZES, WORKSPACES
from ui.workbench import Workbench


class Workspaces(QObject):
    changed = Signal()

    def __init__(self, window: QMainWindow, bench: Workbench, stage: QWidget) -> None:
        super().__init__(window)
        self.current = ""
        self.docks: dict[str, QDockWidget] = {}
        self._window, self._stage = window, stage
        self._layouts: dict[str, bytes] = {}
        self._centre = QStackedWidget()
        self._centres = {name: make(bench) for name, make in CENTRES.items()}
        for widget in (stage, *self._centres.values()):
            self._centre.addWidget(widget)
        window.setCentralWidget(self._centre)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        for spec in DOCKS:
            self._add_dock(spec.title, spec.make(bench))
        self.tabs = QTabBar(accessibleName="Workspace", drawBase=False, focusPolicy=Qt.FocusPolicy.TabFocus)
        for name in WORKSPACES:
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(lambda index: self.show(WORKSPACES[index]))
        window.menuBar().setNativeMenuBar(False)  # A native one has no corner.
        window.menuBar().setCornerWidget(self.tabs)
        bench.panel_wanted.connect(self.reveal)
        self.show(WORKSPACES[0])

    @property
    def shows_stage(self) -> bool:
        return self.current not in self._centres

    def show(self, name: str) -> None:
        """Each workspace comes back as it was left."""
        if name == self.current:
            return
        if self.current:
            self._layouts[self.current] = bytes(self._window.saveState().data())
        self.current = name
        self.tabs.setCurrentIndex(WORKSPACES.index(name))
        self._centre.setCurrentWidget(self._centres.get(name, self._stage))
        if name in self._layouts:
            self._window.restoreState(self._layouts[name])
        else:
            self.reset()
        self.changed.emit()

    def reset(self) -> None:
        """Put the current workspace's docks where they start."""
        window, fronts = self._window, {}
        for spec in DOCKS:
            dock = self.docks[spec.title]
            window.removeDockWidget(dock)
            dock.setFloating(False)
            window.addDockWidget(spec.area, dock)
            if (front := fronts.setdefault(spec.area, dock)) is not dock:
                window.tabifyDockWidget(front, dock)
            dock.setVisible(self.current in spec.workspaces)
        for area, size in SIZES.items():
            for spec in [each for each in DOCKS if each.area == area and self.current in each.workspaces][:1]:
                self.docks[spec.title].raise_()
                along = Qt.Orientation.Vertical if area == BOTTOM else Qt.Orientation.Horizontal
                window.resizeDocks([self.docks[spec.title]], [size], along)

    def reveal(self, title: str) -> None:
        """Bring a dock to the front, in a workspace that has it."""
        spec = next(each for each in DOCKS if each.title == title)
        if self.current not in spec.workspaces and self.docks[title].isHidden():
            self.show(spec.workspaces[0])
        self.docks[title].show()
        self.docks[title].raise_()

    def _add_dock(self, title: str, panel: Panel) -> None:
        dock = self.docks[title] = QDockWidget(title, self._window, objectName=title)
        dock.setWidget(panel)
        dock.setTitleBarWidget(QWidget())  # Its tab names it already.
        dock.visibilityChanged.connect(panel.set_in_view)
