"""The docks' places: moving them, and finding them as they were left."""

from zlib import crc32

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from ui.window.docks import DOCKS, WORKSPACES
from ui.window.frame import Frame

_LAYOUTS = f"layouts-{crc32(' '.join(spec.title for spec in DOCKS).encode()):x}"
"""A layout that was kept for other docks has no place for these."""


class Arrangement(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self._moving = window.commands["move_panels"]
        self._moving.toggled.connect(self._retitle)
        self._retitling = QTimer(self, singleShot=True)
        self._retitling.timeout.connect(self._retitle)
        for dock in window.docks.values():
            for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                signal.connect(self._retitle_soon)
        panels = QMenu("Pa&nels", window)
        panels.addActions([window.docks[title].toggleViewAction() for title in sorted(window.docks)])
        window.commands.menus["View"].insertMenu(self._moving, panels)
        window.workspaces.rearranged.connect(window.commands.refresh)
        window.closed.connect(self._keep)
        self._retitle_soon()

    def restore(self) -> None:
        window = self._window
        window.workspaces.adopt({name: window.remembered.state(f"{_LAYOUTS}/{name}") for name in WORKSPACES})

    def _keep(self) -> None:
        window = self._window
        for name, layout in window.workspaces.layouts().items():
            window.remembered.keep(f"{_LAYOUTS}/{name}", layout)

    def _retitle_soon(self) -> None:
        self._retitling.start()

    def _retitle(self) -> None:
        """A title bar is the handle to move a dock by. Otherwise, one that has a tab needs none."""
        for dock in self._window.docks.values():
            has_tab = any(not other.isHidden() for other in self._window.tabifiedDockWidgets(dock))
            bare, blank = (
                has_tab and not self._moving.isChecked() and not dock.isFloating(),
                dock.titleBarWidget(),
            )
            if bare and not blank:
                dock.setTitleBarWidget(QWidget())
            elif blank and not bare and not dock.isHidden():
                dock.setTitleBarWidget(None)  # type: ignore[arg-type]
                blank.deleteLater()
        for tabs in self._window.findChildren(QTabBar):
            if tabs.parent() is self._window:
                tabs.setAccessibleName("Panels")
