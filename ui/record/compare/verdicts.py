"""The list of a comparison's phases and sounds, each with its verdict."""

import html

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from studio.references.build_result import BuildResult, Timed, Timeliness
from studio.references.build_result_words import in_runs, run_in_words, verdict_in_words
from ui.style.theme import DIM_TEXT, ERROR, GOOD, LINK, STALE

VERDICT_COLOURS: dict[Timeliness, str] = {
    "on time": GOOD,
    "early": LINK,
    "late": STALE,
    "missing": ERROR,
    "unknown": DIM_TEXT,
}
_DUE = Qt.ItemDataRole.UserRole


def timed_in_words(timed: Timed) -> str:
    found = "" if timed.found_ms is None else f", found at {timed.found_ms:z,.0f} ms"
    return f"{timed.name}: due at {timed.expected_ms:,.0f} ms{found}. {timed.why}".strip()


class Verdicts(QTreeWidget):
    moment_wanted = Signal(float)
    """In the reference, in milliseconds."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Verdicts", uniformRowHeights=True, indentation=12, minimumHeight=90)
        self.setHeaderLabels(["", "Due, s", "In the build"])
        self.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemActivated.connect(self._want)

    def show_result(self, result: BuildResult) -> None:
        self.clear()
        groups = {"Phases": [(each, 1) for each in result.seen], "Sounds": in_runs(result.sounds)}
        for title, runs in groups.items():
            if runs:
                group = QTreeWidgetItem(self, [title])
                group.addChildren([_item(*run) for run in runs])
                group.setExpanded(any(each.verdict != "unknown" for each, _ in runs))

    def _want(self, item: QTreeWidgetItem) -> None:
        if (due := item.data(0, _DUE)) is not None:
            self.moment_wanted.emit(due)


def _item(timed: Timed, count: int) -> QTreeWidgetItem:
    cells = [run_in_words(timed, count), f"{timed.expected_ms / 1000:.2f}", verdict_in_words(timed)]
    item = QTreeWidgetItem(cells)
    item.setData(0, _DUE, float(timed.expected_ms))
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    item.setForeground(1, QColor(DIM_TEXT))
    item.setForeground(2, QColor(VERDICT_COLOURS[timed.verdict]))
    for column in range(len(cells)):
        item.setToolTip(column, f"<p>{html.escape(timed_in_words(timed))}</p>")
    return item
