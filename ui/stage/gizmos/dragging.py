"""One press of the pointer on the stage: a click, or a drag that becomes one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from ui.document import Document
from ui.stage.gizmos.figure import Grip


class Drag:
    def __init__(
        self,
        document: Document,
        grip: Grip,
        start: QPointF,
        zoom: float,
        click: Callable[[], None] | None = None,
    ) -> None:
        """`start` is on the stage, which the view shows `zoom` times its size."""
        self._document, self._grip, self._start, self._click = document, grip, start, click
        self._slack = QApplication.startDragDistance() / 3 / zoom
        self._begun = False
        self._drag = QPointF()

    def move(self, point: QPointF, constrained: bool) -> None:
        self._drag = point - self._start
        if not self._begun and self._drag.manhattanLength() > self._slack:
            self._begun = True
            self._document.begin_drag()
        self.constrain(constrained)

    def constrain(self, constrained: bool) -> None:
        if self._begun and self._document.dragging:
            self._document.edit(self._grip.text, self._grip.pull(self._drag, constrained))

    def end(self, keep: bool) -> None:
        if self._begun:
            self._document.end_drag(keep)
        elif keep and self._click:
            self._click()
