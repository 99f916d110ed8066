"""The count of findings in the status bar, which opens the dock."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton

from studio.checks.finding import tally
from ui.panels.problems.marks import mark
from ui.workbench import Workbench


class ProblemCount(QToolButton):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._watch = bench.problems
        self.setAccessibleName("Count of problems")
        self.setToolTip("Show the problems")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: bench.panel_wanted.emit("Problems"))
        self._watch.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        findings = self._watch.findings
        if self._watch.checklist:
            self.setText(tally(findings))
            self.setIcon(mark(findings[0].severity if findings else "passed"))
        else:
            self.setText("Not checked" if self._watch.failed else "Checking…")
            self.setIcon(QIcon())
