"""The tracks, with their scroll bar and zoom buttons."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollBar, QToolButton

from studio.base.time import MS
from ui.panels.timeline.keyboard import KEYS
from ui.panels.timeline.tracks import Tracks
from ui.panels.timeline.view import TITLES_WIDTH, ZOOM_STEP
from ui.style.theme import icon
from ui.widgets.panel import Panel
from ui.workbench import Workbench


class TimelinePanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tracks = tracks = Tracks(bench)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal, accessibleName="Scroll the timeline")
        self._scroll.valueChanged.connect(lambda ms: tracks.scroll_to(ms * MS))
        tracks.view_changed.connect(self.refresh)
        corner = QHBoxLayout(tracks)
        corner.setContentsMargins(6, 2, 0, 0)
        corner.setSpacing(4)
        corner.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        for title, keys, picture, run in (
            ("Zoom the timeline out", "-", "magnify-minus-outline", partial(tracks.zoom, 1 / ZOOM_STEP)),
            ("Zoom the timeline in", "=", "magnify-plus-outline", partial(tracks.zoom, ZOOM_STEP)),
            ("Fit the timeline", "Shift+Z", "arrow-expand-horizontal", tracks.fit),
        ):
            button = QToolButton(objectName="flat", accessibleName=title, toolTip=f"{title}  ({keys})")
            button.setIcon(icon(f"mdi6.{picture}"))
            button.setFixedSize(QSize(19, 18))
            button.clicked.connect(lambda _=False, run=run: run())
            corner.addWidget(button)
        foot = QHBoxLayout()
        foot.addSpacing(TITLES_WIDTH)
        foot.addWidget(self._scroll)
        self.column.addWidget(tracks, 1)
        self.column.addLayout(foot)

    def refresh(self) -> None:
        """The tracks follow the transport, and the scroll bar follows them."""
        view, (start, end) = self.tracks.view, self.tracks.extent
        with QSignalBlocker(self._scroll):
            self._scroll.setRange(min(start, view.start) // MS, max(end - view.length, view.start) // MS)
            self._scroll.setPageStep(view.length // MS)
            self._scroll.setSingleStep(view.length // MS // 10)
            self._scroll.setValue(view.start // MS)
