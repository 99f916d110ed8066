"""A standing warning of whatever the playing round holds that is not presented."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel

from ui.workbench import Workbench


class RoundNotices(QLabel):
    withdrawn = Signal(str)
    """What it said no longer holds."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(objectName="warning", accessibleName="Round notices", margin=3)
        self._bench = bench
        self._notices: list[str] = []
        self._said = ""
        bench.transport.timeline_changed.connect(self.refresh)

    def refresh(self) -> None:
        notices = self._bench.transport.timeline.notices
        if new := [notice for notice in notices if notice not in self._notices]:
            self._said = f"Not shown: {'; '.join(new)}."
            self._bench.notice.emit(self._said)
        elif notices != self._notices:
            self.withdrawn.emit(self._said)
        self._notices = notices
        count = "1 thing is" if len(notices) == 1 else f"{len(notices)} things are"
        self.setText(f"{count} not shown" if notices else "")
        self.setToolTip("".join(f"<p>{escape(notice)}</p>" for notice in notices))
