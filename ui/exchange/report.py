"""What stands in an import's way, with the means to settle it, and what the import changes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.exchange.draft import Notice, Problem
from ui.widgets.forms import heading, hint, new_form

_MOST_ROWS = 50


class Report(QScrollArea):
    changed = Signal()
    line_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.drops: set[str] = set()
        self._fields: dict[str, QLineEdit] = {}
        self._shown: dict[QFormLayout, object] = {}
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(body := QWidget())
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        sections = [new_form() for _ in range(3)]
        for section, form in sections:
            form.setContentsMargins(6, 0, 6, 0)
            column.addWidget(section)
        column.addStretch()
        self._values, self._problems, self._notices = (form for _, form in sections)

    @property
    def defines(self) -> dict[str, str]:
        return {name: field.text() for name, field in self._fields.items() if field.text().strip()}

    def clear(self) -> None:
        """Answers about one text are no agreement about another."""
        self.drops.clear()
        self._fields.clear()
        self._empty(self._values)
        self.present([], [])

    def present(self, problems: Sequence[Problem], notices: Sequence[Notice]) -> None:
        self.drops &= {problem.key for problem in problems}
        self._ask_for([name for problem in problems[:_MOST_ROWS] for name in problem.names])
        if self._start(self._problems, "To settle", problems):
            for problem in problems[:_MOST_ROWS]:
                label = hint(str(problem._replace(line=0)))
                label.setObjectName("error")
                self._add(self._problems, problem.line, label)
                if problem.key:
                    self._problems.addRow("", self._tick(problem.key))
        if self._start(self._notices, "Changed or left out", notices):
            for notice in notices[:_MOST_ROWS]:
                self._add(self._notices, notice.line, hint(notice.text))

    def _start(self, form: QFormLayout, title: str, rows: Sequence[object]) -> bool:
        """Rows that have not changed stay, and so keep the focus."""
        if self._shown.get(form) == rows:
            return False
        self._shown[form] = rows
        self._empty(form)
        if rows:
            form.addRow(heading(title + (f" (first {_MOST_ROWS} of {len(rows)})" * (len(rows) > _MOST_ROWS))))
        return True

    def _empty(self, form: QFormLayout) -> None:
        while form.rowCount():
            form.removeRow(0)

    def _ask_for(self, names: list[str]) -> None:
        for name, field in list(self._fields.items()):
            if name not in names and not field.text() and not field.hasFocus():
                self._values.removeRow(self._fields.pop(name))
        if not self._fields:
            self._empty(self._values)
        for name in names:
            if not self._fields:
                self._values.addRow(heading("Values that the text lacks"))
            if name not in self._fields:
                field = self._fields[name] = QLineEdit(placeholderText="its value in your game")
                field.setAccessibleName(f"Value of {name}")
                field.textEdited.connect(self.changed)
                label = QLabel(textFormat=Qt.TextFormat.PlainText)
                label.setText(label.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 190))
                self._values.addRow(label, field)

    def _add(self, form: QFormLayout, line: int, label: QLabel) -> None:
        link = QToolButton(text=f"line {line}" if line else "", objectName="flat", enabled=bool(line))
        link.clicked.connect(lambda: self.line_chosen.emit(line))
        form.addRow(link, label)

    def _tick(self, key: str) -> QCheckBox:
        tick = QCheckBox(f"Drop {key[:40].replace('&', '&&')}", checked=key in self.drops)
        tick.setAccessibleName(f"Drop {key}")

        def agree(dropped: bool) -> None:
            (self.drops.add if dropped else self.drops.discard)(key)
            self.changed.emit()

        tick.toggled.connect(agree)
        return tick
