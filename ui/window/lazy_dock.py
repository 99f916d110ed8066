"""A dock that builds its panel when it is first seen."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QWidget

from ui.widgets.panel import Panel


class LazyDock(QDockWidget):
    built = Signal(QWidget)

    def __init__(self, title: str, window: QWidget, make: Callable[[], Panel]) -> None:
        super().__init__(title, window, objectName=title)
        self.in_view = False
        self.held = True
        """While the window opens, being seen builds nothing."""
        self.put_away = False
        """Hidden only for as long as the stage is large."""
        self._make = make
        self._panel: Panel | None = None
        self.setWidget(QWidget(minimumWidth=100, minimumHeight=100))
        self.setTitleBarWidget(QWidget())  # Its tab names it already.
        self.visibilityChanged.connect(self._follow_visibility)

    def widget(self) -> Panel:
        panel, blank = self._made(), super().widget()
        if blank is not panel:
            self.built.emit(panel)
            panel.set_in_view(self.in_view)
            self.setWidget(panel)
            panel.show()
            if blank:
                blank.deleteLater()
        return panel

    def build_if_seen(self) -> None:
        """It is made now and shown next, so that the stage can draw a frame between the two."""
        if self.in_view and not self.held:
            self._made()
            QTimer.singleShot(1, self, self.widget)

    def _made(self) -> Panel:
        if self._panel is None:
            self._panel = self._make()
        return self._panel

    def _follow_visibility(self, in_view: bool) -> None:
        self.in_view = in_view
        if self._panel:
            self._panel.set_in_view(in_view)
        elif in_view:
            # Not at once: while docks are being arranged, each is in front for a moment.
            QTimer.singleShot(0, self, self.build_if_seen)
