"""In a drag the stage follows every move, and the panels follow a few times a second."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from ui.document import Document

_LAG_MS = 80


class CatchUp(QTimer):
    def __init__(self, owner: QObject, document: Document, work: Callable[[], None]) -> None:
        super().__init__(owner, singleShot=True, interval=_LAG_MS)
        self._document, self._work = document, work
        self.timeout.connect(work)
        # A panel that never saw the dragged value would find nothing to put back.
        document.cancelling.connect(self._finish)

    def now(self) -> None:
        self.stop()
        self._work()

    def soon(self) -> None:
        """At once, unless a value is being dragged."""
        if not self._document.dragging:
            self.now()
        elif not self.isActive():
            self.start()

    def _finish(self) -> None:
        if self.isActive():
            self.now()
