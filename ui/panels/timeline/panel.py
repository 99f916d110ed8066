"""The tracks, with their scroll bar and zoom buttons."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout

from ui.panels.timeline.keyboard import KEYS
from ui.panels.timeline.surface import TimeScrollBar
from ui.panels.timeline.tracks import Tracks
from ui.panels.timeline.view import TITLES_WIDTH
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench


class TimelinePanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tracks = tracks = Tracks(bench)
        self._scroll = TimeScrollBar(tracks, "Scroll the timeline")
        corner = QHBoxLayout(tracks)
        corner.setContentsMargins(6, 2, 0, 0)
        corner.setSpacing(4)
        corner.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        for title, keys, picture, run in tracks.zoom_buttons("timeline", "timeline"):
            button = tool_button(title, run, f"mdi6.{picture}", tip=f"{title}  ({keys})")
            button.setFixedSize(QSize(19, 18))
            corner.addWidget(button)
        foot = QHBoxLayout()
        foot.addSpacing(TITLES_WIDTH)
        foot.addWidget(self._scroll)
        self.column.addWidget(tracks, 1)
        self.column.addLayout(foot)

    def refresh(self) -> None:
        """The tracks follow the transport, and the scroll bar follows them."""
        self._scroll.refresh()
