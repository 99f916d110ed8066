"""The chosen reference's link, type and what it proves, and all that has happened to it."""

from collections.abc import Iterator
from datetime import datetime

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from studio.references.build_result_words import causes, summary_in_words
from studio.references.decision_words import fate_of
from studio.references.edit_description import describe
from studio.references.history import Comparison, Decision, Note, Withdrawal
from studio.references.record import TYPES, Reference
from ui.review.badge import Badge
from ui.review.decisions import record
from ui.review.panel import ReviewPanel
from ui.review.words import note_words, version_name, when
from ui.widgets.chooser import Chooser
from ui.widgets.forms import heading, new_form
from ui.widgets.pieces import fill, row, stack, text
from ui.workbench import Workbench


class DetailsPanel(ReviewPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._shown: Reference | None = None
        self._link, self._played = text(style="hint"), text(style="hint")
        self._type = Chooser("Type")
        self._type.addItems(TYPES)
        self._type.textActivated.connect(self._retype)
        self._proves = QPlainTextEdit(accessibleName="What it proves", tabChangesFocus=True, maximumHeight=64)
        self._proves.setObjectName("prose")
        self._proves.installEventFilter(self)
        self._fields, form = new_form()
        for title, field in (
            ("Proves", self._proves),
            ("Type", self._type),
            ("Link", self._link),
            ("Played", self._played),
        ):
            form.addRow(title, field)
        self.column.addWidget(self._fields)
        self._history = self.add_scroll_area()

    def refresh(self) -> None:
        reference, version = self.desk.reference, self.desk.version
        self._fields.setVisible(reference is not None)
        self._type.setEnabled(version is not None)
        self._type.setCurrentText(version.type if version else "")
        self._link.setText(version.link if version else "None yet")
        self._played.setText("Outside the studio" if version else "")
        if reference and version in reference.evidence:
            self._played.setText("Outside the studio. It is evidence, and replaces no capture.")
        if version and version.captured:
            recipe, (width, height) = version.captured.recipe, version.captured.size
            self._played.setText(f"{recipe.replay.in_words}, {width} × {height}, {recipe.fps} fps")
        if reference is None:
            fill(self._history, [text("Choose a reference to see its history.", "hint")])
        elif reference != self._shown:
            if not (self._shown and self._shown.id == reference.id and self._proves.hasFocus()):
                self._commit_proves()
                self._proves.setPlainText(reference.proves)
            events = sorted(_events(reference), key=lambda event: event[0])
            fill(self._history, [heading("History"), *(widget for _, widget in reversed(events))], margin=12)
        self._shown = reference

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._commit_proves()
        return False

    def _commit_proves(self) -> None:
        if self._shown and self._proves.document().isModified():
            self._proves.document().setModified(False)
            write = self.bench.tasks.start(self._describe(self._shown.id, self._proves.toPlainText().strip()))
            self.desk.writes.add(write)
            write.add_done_callback(self.desk.writes.discard)

    def _retype(self, kind: str) -> None:
        if self._shown and self.desk.version:
            self.bench.tasks.start(self._describe(self._shown.id, None, kind, self.desk.version.number))

    async def _describe(self, *given: object) -> None:
        try:
            await record(self, self.bench, describe, *given)
        finally:
            self.refresh()


def _events(reference: Reference) -> Iterator[tuple[tuple[datetime, int], QWidget]]:
    """Each with its place in time. Within one second, an earlier version's come first."""
    for version in reference.versions:
        added = f"{version_name(version)} {'captured' if version.captured else 'added'}"
        added += " as evidence" if version in reference.evidence else ""
        yield (version.at, version.number), _event(row(text(added)), "", when(version.at))
    words = {note.id: note_words(note) for note in reference.history if isinstance(note, Note)}
    for entry in reference.history:
        if isinstance(entry, Decision):
            title, said = (
                row(
                    Badge(entry.verdict.replace("-", " ")),
                    text(", ".join(filter(None, [f"v{entry.version}", fate_of(reference, entry)]))),
                ),
                entry.comment,
            )
        elif isinstance(entry, Note):
            title, said = row(text(f"Note on v{entry.version}, {entry.place}")), words[entry.id]
        elif isinstance(entry, Comparison):
            title = row(Badge(entry.result.outcome), text(f"Build against v{entry.version}"))
            said = "\n".join([entry.result.video, summary_in_words(entry.result), *causes(entry.result)])
        elif isinstance(entry, Withdrawal):
            what = reference.entry_in_words(entry.of)
            title, said = row(text(f"Withdrew {what}, v{entry.version}")), words.get(entry.of, "")
        else:
            title, said = (
                row(text(f"Note {'resolved' if entry.resolved else 'reopened'}")),
                words.get(entry.note, ""),
            )
        yield (
            (entry.at, entry.version),
            _event(title, said, " · ".join(filter(None, [entry.by, when(entry.at)]))),
        )


def _event(title: QWidget, said: str, signature: str) -> QWidget:
    lines = [title, *([text(said, "hint")] if said else []), text(signature, "about")]
    stack(holder := QWidget(), *lines, spacing=2).setContentsMargins(0, 2, 0, 6)
    return holder
