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
        self._make = make
        self._panel: Panel | None = None
        self.setWidget(QWidget(minimumWidth=100, minimumHeight=100))
        self.setTitleBarWidget(QWidget())  # Its tab names it already.
        self.visibilityChanged.connect(self._follow_visibility)

    def widget(self) -> Panel:
        if self._panel is None:
            blank, self._panel = super().widget(), self._make()
            self.built.emit(self._panel)
            self._panel.set_in_view(self.in_view)
            self.setWidget(self._panel)
            self._panel.show()
            if blank:
                blank.deleteLater()
        return self._panel

    def build_if_seen(self) -> None:
        if self.in_view and not self.held:
            self.widget()

    def _follow_visibility(self, in_view: bool) -> None:
        self.in_view = in_view
        if self._panel:
            self._panel.set_in_view(in_view)
        elif in_view:
            # Not at once: while docks are being arranged, each is in front for a moment.
            QTimer.singleShot(0, self, self.build_if_seen)
