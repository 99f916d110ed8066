"""The status bar's sign that the live link is on, which opens its dialog."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from studio.base.plurals import counted
from ui.live.link import LiveLink
from ui.style.theme import icon


class LiveSign(QToolButton):
    def __init__(self, link: LiveLink, open_dialog: Callable[[], None]) -> None:
        super().__init__()
        self._link = link
        self.setObjectName("live_sign")
        self.setAccessibleName("Live link")
        self.setToolTip("Games on this computer can follow your edits")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: open_dialog())
        link.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        link = self._link
        games = counted(link.games, "game") if link.games else "no game"
        self.setText(f"Live link: {games}" + ", with a problem" * bool(link.problem))
        self.setIcon(icon("mdi6.alert-outline" if link.problem else "mdi6.access-point"))
        self.setVisible(link.is_on)
