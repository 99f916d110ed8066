"""The middle of the Review workspace: the board, or the chosen reference."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from ui.review.board import Board
from ui.review.viewer import Viewer
from ui.workbench import Workbench


class ReviewCentre(QStackedWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._desk = bench.review
        self.board, self.viewer = Board(bench), Viewer(bench)
        self.addWidget(self.board)
        self.addWidget(self.viewer)
        self._desk.changed.connect(self._follow_desk)

    def _follow_desk(self) -> None:
        page = self.board if self._desk.on_board else self.viewer
        if page is not self.currentWidget():
            self.setCurrentWidget(page)
            if self.isVisible():
                self.setFocus()
