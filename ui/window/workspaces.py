"""The workspaces, which arrange the same docks for an artist, a producer, a tester and an animator."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QTabWidget, QToolBar, QWidget

from ui.window.docks import (
    BOTTOM,
    BOTTOM_SHARES,
    BUILD,
    CENTRES,
    DOCKS,
    LEFT,
    RECORD,
    RIGHT,
    WIDER,
    WIDTHS,
    WORKSPACE_KEYS,
    WORKSPACE_TIPS,
    WORKSPACES,
)
from ui.window.lazy_dock import LazyDock
from ui.workbench import Workbench


class Workspaces(QObject):
    changed = Signal()
    rearranged = Signal()
    built = Signal(QWidget)
    """A panel or a centre has been made."""

    def __init__(self, window: QMainWindow, bench: Workbench, stage: QWidget) -> None:
        super().__init__(window)
        self.current = ""
        self.docks: dict[str, LazyDock] = {}
        self._window, self._bench, self._stage = window, bench, stage
        self._layouts: dict[str, QByteArray] = {}
        self._centre = QStackedWidget()
        self._centres: dict[str, QWidget] = {}
        self._centre.addWidget(stage)
        window.setCentralWidget(self._centre)
        self._centre.show()  # Or the docks would take its room.
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        for spec in DOCKS:
            self.docks[spec.title] = LazyDock(spec.title, window, partial(spec.make, bench))
            self.docks[spec.title].built.connect(self.built)
        self.tabs = QTabBar(accessibleName="Workspace", drawBase=False, focusPolicy=Qt.FocusPolicy.TabFocus)
        for name, keys in WORKSPACE_KEYS.items():
            self.tabs.setTabToolTip(self.tabs.addTab(name), f"{WORKSPACE_TIPS[name]}  ({keys})")
        self.tabs.currentChanged.connect(lambda index: self.show(WORKSPACES[index]))
        window.menuBar().setNativeMenuBar(False)  # A native one has no corner.
        window.menuBar().setCornerWidget(self.tabs)
        self.tabs.show()
        bench.panel_wanted.connect(self.reveal)
        self.show(WORKSPACES[0])

    async def fill(self) -> None:
        """Build the panels that are in front, with frames of the splash between them."""
        for spec in DOCKS:
            dock = self.docks[spec.title]
            if dock.in_view:
                await spec.make.load()
            dock.held = False
            dock.build_if_seen()

    async def load_the_rest(self) -> None:
        """So that no panel's first showing waits for its code."""
        for make in (*(spec.make for spec in DOCKS), *CENTRES.values()):
            await make.load()

    def show(self, name: str) -> None:
        """Each workspace comes back as it was left."""
        if name == self.current:
            return
        if self.current:
            self._layouts = self.layouts()
        self.current = name
        self.tabs.setCurrentIndex(WORKSPACES.index(name))
        if name in CENTRES and name not in self._centres:
            self._centres[name] = centre = CENTRES[name](self._bench)
            self._centre.addWidget(centre)
            self.built.emit(centre)
        self._centre.setCurrentWidget(self._centres.get(name, self._stage))
        if not self._restore():
            self.reset()
        # The tester's controls and the flowchart need the window's whole height.
        self._window.setCorner(Qt.Corner.BottomLeftCorner, LEFT if name in (RECORD, BUILD) else BOTTOM)
        self.changed.emit()

    def layouts(self) -> dict[str, QByteArray]:
        """A large stage is a passing view, and is not among them."""
        return self._layouts if self._large else {**self._layouts, self.current: self._window.saveState()}

    def toggle_large_stage(self) -> None:
        """It has the window's whole height, while the panels on the right stay at hand."""
        docks = [dock for dock in self.docks.values() if not dock.isHidden()]
        if self._large:
            fronts = [dock for dock in docks if dock.in_view]
            self._restore()
            for dock in fronts:
                dock.raise_()
        else:
            self._layouts = self.layouts()
            for dock in docks:
                dock.put_away = not dock.isFloating() and self._window.dockWidgetArea(dock) != RIGHT
                dock.setHidden(dock.put_away)

    @property
    def _large(self) -> bool:
        return any(dock.put_away for dock in self.docks.values())

    def _end_large_stage(self) -> None:
        for dock in self.docks.values():
            dock.put_away = False
        self.rearranged.emit()

    def adopt(self, layouts: dict[str, QByteArray]) -> None:
        self._layouts = layouts
        self._restore()

    def _restore(self) -> bool:
        """Qt's state holds the toolbars too, but a banner must not come or go with a layout."""
        self._end_large_stage()
        bars = self._window.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        hidden = [bar.isHidden() for bar in bars]
        layout = self._window.layout()
        assert layout
        # Qt 6.8 goes through its tab bars showing each. If that lays the window out, it reads freed memory.
        layout.setEnabled(False)
        restored = self._window.restoreState(self._layouts.get(self.current, QByteArray()))
        layout.setEnabled(True)
        for bar, was_hidden in zip(bars, hidden, strict=True):
            bar.setHidden(was_hidden)
        layout.activate()
        return restored

    def reset(self) -> None:
        """Put the current workspace's docks where they start."""
        self._end_large_stage()
        window, fronts = self._window, dict[Qt.DockWidgetArea, LazyDock]()
        for spec in DOCKS:
            dock = self.docks[spec.title]
            window.removeDockWidget(dock)
            window.addDockWidget(spec.area, dock)
            dock.setFloating(False)
            if (front := fronts.setdefault(spec.area, dock)) is not dock:
                window.tabifyDockWidget(front, dock)
            dock.setVisible(self.current in spec.workspaces)
        sizes = WIDTHS | WIDER.get(self.current, {})
        for area, size in {**sizes, BOTTOM: round(window.height() * BOTTOM_SHARES[self.current])}.items():
            for spec in [each for each in DOCKS if each.area == area and self.current in each.workspaces][:1]:
                self.docks[spec.title].raise_()
                along = Qt.Orientation.Vertical if area == BOTTOM else Qt.Orientation.Horizontal
                window.resizeDocks([self.docks[spec.title]], [size], along)

    def reveal(self, title: str) -> None:
        """Bring a dock to the front, in a workspace that has it."""
        spec = next(each for each in DOCKS if each.title == title)
        if self.docks[title].put_away:
            self.toggle_large_stage()
        if self.current not in spec.workspaces and self.docks[title].isHidden():
            self.show(spec.workspaces[0])
        self.docks[title].show()
        self.docks[title].raise_()
        self.docks[title].widget()  # Whoever wants it may speak to it next.
