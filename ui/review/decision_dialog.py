"""Asks for a name and a comment, and first shows what should give a reviewer pause."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from studio.base.plurals import counted
from studio.references.decision_words import decision_in_words
from studio.references.history import Verdict
from studio.references.record import Reference, Version
from ui.review.reviewer import LONGEST_NAME, remembered_name
from ui.review.words import note_words
from ui.widgets.pieces import text


class DecisionDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        verdict: Verdict,
        subject: str,
        about: Sequence[tuple[Reference, Version]],
        caution: str,
    ) -> None:
        super().__init__(parent)
        approving = verdict == "approved"
        self.setWindowTitle("Approve" if approving else "Request changes")
        self.setMinimumWidth(480)
        self.name = QLineEdit(remembered_name(), accessibleName="Your name", maxLength=LONGEST_NAME)
        self.comment = QPlainTextEdit(accessibleName="Comment", tabChangesFocus=True, maximumHeight=70)
        self.comment.setPlaceholderText("Optional" if approving else "What should change?")
        self.apply = QCheckBox("A&pply this option to the project")
        self.comment.setObjectName("prose")
        notes, objections = [], []
        for reference, version in about:
            name = f"{reference.id} " if len(about) > 1 else ""
            notes += [
                f"{name}v{note.version}, {note.place}, {note.by}: {note_words(note)}"
                for note in reference.open_notes
            ]
            objections += [
                name + decision_in_words(each) for each in reference.standing.against(version.number)
            ]
        self.form = form = QFormLayout(self)
        form.setVerticalSpacing(8)
        form.addRow(text(subject, "title"))
        if caution:
            form.addRow(text(caution, "warning"))
        style, requests = "error" if approving else "hint", counted(len(objections), "request")
        overruling = (
            f"This overrules {requests} for changes" if approving else f"{requests} for changes so far"
        )
        self._list("Objections", overruling, style, objections)
        self._list("Open notes", f"{counted(len(notes), 'note')} still open", style, notes)
        form.addRow("&Name", self.name)
        form.addRow("C&omment", self.comment)
        form.addRow("", self.apply)
        form.setRowVisible(self.apply, False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        title = "Request Changes" if not approving else "Approve Anyway" if notes or objections else "Approve"
        self.go = buttons.addButton(title, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setObjectName("primary")
        self.go.setDefault(True)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setObjectName("plain")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)
        # In the comment, Enter alone starts a new line.
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.go.click)
        self.go.setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText))
        self.name.textChanged.connect(lambda name: self.go.setEnabled(bool(name.strip())))
        self.go.setEnabled(bool(self.name.text()))
        (self.comment if self.name.text() else self.name).setFocus()

    def _list(self, name: str, title: str, style: str, lines: list[str]) -> None:
        if lines:
            self.form.addRow(text(title, style))
            listed = QPlainTextEdit(accessibleName=name, readOnly=True, maximumHeight=90)
            listed.setPlainText("\n".join(lines))
            self.form.addRow(listed)

    def offer_to_apply(self) -> None:
        self.form.setRowVisible(self.apply, True)
        self.apply.setChecked(True)
