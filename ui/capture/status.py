"""The running capture's progress, with its Cancel button."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QToolButton, QWidget

from ui.capture.queue import CaptureQueue


class CaptureStatus(QWidget):
    def __init__(self, queue: CaptureQueue) -> None:
        super().__init__()
        self._queue = queue
        self.title = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.bar = QProgressBar(maximumWidth=160, maximumHeight=8, textVisible=False)
        self.cancel = QToolButton(text="Cancel")
        self.cancel.clicked.connect(queue.cancel_running)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.bar, self.cancel):
            row.addWidget(widget)
        queue.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        self.setVisible(bool(self._queue.waiting))
        if self._queue.waiting:
            running, *others = self._queue.waiting
            more = f", then {len(others)} more" if others else ""
            self.title.setText(f"Capturing {running.job.output.name}{more}")
            self.bar.setMaximum(running.job.frames)
            self.bar.setValue(running.frames_done)
