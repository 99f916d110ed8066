"""The running job's progress, and the list of all that is queued."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QProgressBar,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ui.background.job_queue import CaptureQueue, QueuedJob

_TITLE_WIDTH = 300


class QueueList(QWidget):
    def __init__(self, parent: QWidget, queue: CaptureQueue) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._queue = queue
        self._items: dict[QueuedJob, QTreeWidgetItem] = {}
        self.rows = QTreeWidget(columnCount=3, headerHidden=True, rootIsDecorated=False)
        self.rows.setAccessibleName("Queued jobs")
        self.rows.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in (1, 2):
            self.rows.setColumnWidth(column, 72)
        cancel_all = QPushButton("Cancel All")
        cancel_all.clicked.connect(queue.cancel_waiting)
        layout = QVBoxLayout(self)
        layout.addWidget(self.rows)
        layout.addWidget(cancel_all, alignment=Qt.AlignmentFlag.AlignRight)
        self.resize(440, 240)

    def refresh(self) -> None:
        waiting = self._queue.waiting
        for job in self._items.keys() - set(waiting):
            self.rows.takeTopLevelItem(self.rows.indexOfTopLevelItem(self._items.pop(job)))
        for job in waiting:
            if job not in self._items:
                self._items[job] = QTreeWidgetItem(self.rows, [job.title, "Waiting"])
                cancel = QToolButton(text="Cancel", accessibleName=f"Cancel {job.title}")
                cancel.clicked.connect(lambda _=False, job=job: job.cancel())
                self.rows.setItemWidget(self._items[job], 2, cancel)
        if waiting:
            running = waiting[0]
            share = f"{running.done / running.total:.0%}" if running.total else "Starting"
            self._items[running].setText(1, share)
        else:
            self.hide()


class CaptureStatus(QWidget):
    def __init__(self, queue: CaptureQueue) -> None:
        super().__init__()
        self._queue = queue
        self.title = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.bar = QProgressBar(maximumWidth=160, maximumHeight=8, textVisible=False)
        self.more = QToolButton(accessibleName="Show the queue")
        self.more.clicked.connect(self._show_list)
        self.list = QueueList(self, queue)
        self.cancel = QToolButton(text="Cancel")
        self.cancel.clicked.connect(queue.cancel_running)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.bar, self.cancel, self.more):
            row.addWidget(widget)
        queue.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        self.setVisible(bool(self._queue.waiting))
        if self.list.isVisible():
            self.list.refresh()
        if self._queue.waiting:
            running, *others = self._queue.waiting
            metrics = self.title.fontMetrics()
            self.title.setText(metrics.elidedText(running.title, Qt.TextElideMode.ElideMiddle, _TITLE_WIDTH))
            self.more.setText(f"{len(others)} more…")
            self.more.setVisible(bool(others))
            self.bar.setMaximum(running.total)
            self.bar.setValue(running.done)

    def _show_list(self) -> None:
        self.list.move(self.mapToGlobal(QPoint(self.width() - self.list.width(), -self.list.height())))
        self.list.show()
        self.list.refresh()
