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
        self._made = document.project

    def move(self, point: QPointF, constrained: bool) -> None:
        self._drag = point - self._start
        if not self._begun and self._drag.manhattanLength() > self._slack:
            self._begun = True
            self._document.begin_drag()
        self.constrain(constrained)

    def constrain(self, constrained: bool) -> None:
        """It lets go after any other edit, such as a key that deletes what is being dragged."""
        if self._begun and self._document.dragging and self._document.project is self._made:
            self._document.edit(self._grip.text, self._grip.pull(self._drag, constrained))
            self._made = self._document.project

    def end(self, keep: bool) -> None:
        if self._begun:
            self._document.end_drag(keep)
        elif keep and self._click:
            self._click()
