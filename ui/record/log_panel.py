"""The Log dock: all that has happened, growing as the playhead passes."""

from bisect import bisect_right

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QTableView, QToolButton, QVBoxLayout

from studio.base.time import NEVER, Ticks, timecode
from studio.recordings.rows import TIME, log_rows
from studio.timeline.log import MAX_COMMENT
from ui.record.log_model import LogModel
from ui.style.theme import icon
from ui.widgets.forms import hint
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_FILTERS = {
    "Player": ("press", "skip", "switch"),
    "Server": ("answer", "drop"),
    "Phases": ("phase",),
    "Sounds": ("sound",),
    "Markers": ("marker",),
}
_TYPING_MS = 300
_WIDTHS = (70, 52, 42)


class CommentField(QLineEdit):
    done = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.done.emit()
        else:
            super().keyPressEvent(event)


class LogPanel(Panel):
    play_wanted = Signal()
    """Typing is over, so the keys should work the game again."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.model = LogModel()
        self._source: object = None
        self._reached = self._listed_from = -NEVER
        self._marker: Ticks | None = None
        self._search = QLineEdit(accessibleName="Filter the log", placeholderText="Filter by text or token")
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self._list_again)
        self._search.returnPressed.connect(self.play_wanted)
        chips = QHBoxLayout()
        self._filters: dict[QToolButton, tuple[str, ...]] = {}
        for title, kinds in _FILTERS.items():
            chip = QToolButton(text=title, accessibleName=f"Show {title.lower()}", toolTip=", ".join(kinds))
            chip.setCheckable(True)
            chip.setChecked(True)
            chip.toggled.connect(self._list_again)
            chips.addWidget(chip)
            self._filters[chip] = kinds
        chips.addStretch()
        self.view = self._table()
        self._about = hint("The log follows play by hand (Ctrl+H) and recordings.")
        self._comment = CommentField(accessibleName="Marker comment", maxLength=MAX_COMMENT, visible=False)
        self._comment_before = ""
        # The marker takes what is typed as it comes, so that it is autosaved.
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._follow_typing)
        self._comment.textEdited.connect(lambda: self._typing.isActive() or self._typing.start())
        self._comment.editingFinished.connect(self._keep_comment)
        self._comment.done.connect(self._keep_comment)
        self._comment.done.connect(self.play_wanted)
        delete = self._comment.addAction(
            icon("mdi6.delete-outline"), QLineEdit.ActionPosition.TrailingPosition
        )
        delete.setText("Delete the marker")
        delete.triggered.connect(self._delete_marker)
        top = QVBoxLayout(spacing=4)
        top.setContentsMargins(8, 8, 8, 4)
        top.addWidget(self._search)
        top.addLayout(chips)
        top.addWidget(self._about)
        self.column.addLayout(top)
        self.column.addWidget(self.view, 1)
        self.column.addWidget(self._comment)
        bench.programme.changed.connect(self._follow_programme)
        bench.transport.moved.connect(self._follow_playhead)

    def ask_comment(self, time: Ticks) -> None:
        self._keep_comment()
        self._marker = time
        self._comment_before = self._comment_at(time)
        self._comment.setText(self._comment_before)
        self._comment.setPlaceholderText(f"Comment on {timecode(time)}, then Enter. Esc for none.")
        self._comment.show()
        self._comment.setFocus()
        self.column.activate()  # The field takes the place of the last row, which is often the marker's.
        self.view.scrollTo(self.model.index(bisect_right(self.model.rows, time, key=TIME) - 1, 0))

    def refresh(self) -> None:
        """Only the rounds that are laid out can have changed."""
        programme, timeline = self.bench.programme, self.bench.transport.timeline
        since, self._listed_from = min(self._listed_from, timeline.start), timeline.start
        if not timeline.take.opening or programme.recording:
            since = -NEVER
        if programme.session:
            rows = programme.session.rows_from(since)
        else:
            rows = log_rows(timeline) if programme.recording else []
        kinds = {kind for chip, kinds in self._filters.items() if chip.isChecked() for kind in kinds}
        text = self._search.text().strip().casefold()
        rows = [
            row
            for row in rows
            if row.kind in kinds and (text in row.words.casefold() or text in (row.kind, str(row.token)))
        ]
        self.model.replace_from(since, rows)
        self._about.setVisible(not (programme.session or programme.recording))
        self._follow_playhead()

    def _table(self) -> QTableView:
        view = QTableView(accessibleName="Log", showGrid=False, wordWrap=False)
        view.setModel(self.model)
        view.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must not take the keys that play the game.
        view.setTabKeyNavigation(False)
        view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setMinimumSectionSize(0)
        view.verticalHeader().setDefaultSectionSize(20)
        view.horizontalHeader().setStretchLastSection(True)
        view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in enumerate(_WIDTHS):
            view.setColumnWidth(column, width)
        view.clicked.connect(lambda index: self.bench.programme.look_at(self.model.rows[index.row()].time))
        view.doubleClicked.connect(self._edit_marker)
        return view

    def _list_again(self) -> None:
        self._listed_from = -NEVER
        self.refresh_if_seen()

    def _follow_programme(self) -> None:
        programme = self.bench.programme
        if (source := programme.session or programme.recording) is not self._source:
            self._source, self._listed_from, self._marker = source, -NEVER, None
            self._reached = NEVER if programme.recording else -NEVER
            self._comment.hide()
        self._listed_from = min(self._listed_from, self.bench.transport.timeline.start)
        self.refresh_if_seen()

    def _follow_playhead(self) -> None:
        transport, bar = self.bench.transport, self.view.verticalScrollBar()
        self._reached = max(self._reached, transport.time)
        if not self.in_view:
            return
        # Whoever has scrolled away from the playhead is reading, and is left in peace.
        follows = bar.value() - 2 <= self.model.passed <= bar.value() + bar.pageStep() + 3
        if self.model.show_until(self._reached, transport.time) and (follows or not self.underMouse()):
            self.view.scrollTo(self.model.index(max(self.model.passed - 1, 0), 0))

    def _edit_marker(self, index: QModelIndex) -> None:
        if (row := self.model.rows[index.row()]).kind == "marker" and self.bench.programme.session:
            self.ask_comment(row.time)

    def _delete_marker(self) -> None:
        time, self._marker = self._marker, None
        if time is not None:
            self.bench.programme.unmark(time)
        self._comment.done.emit()

    def _comment_at(self, time: Ticks) -> str:
        markers = session.markers if (session := self.bench.programme.session) else []
        return next((each.comment for each in markers if each.at == time), "")

    def _follow_typing(self) -> None:
        comment = self._comment.text().strip() if self._comment.isModified() else self._comment_before
        if self._marker is not None and comment != self._comment_at(self._marker):
            self.bench.programme.mark(self._marker, comment)

    def _keep_comment(self) -> None:
        self._follow_typing()
        self._marker = None
        self._comment.hide()
