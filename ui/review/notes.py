"""The chosen reference's notes, and the box in which the next one is written."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QToolButton, QWidget

from studio.references.decision_words import decision_in_words
from studio.references.history import MAX_PROSE, Note, frames_in_words
from studio.references.record import Reference
from ui.review.decisions import resolve, write_note
from ui.review.panel import ReviewPanel
from ui.review.words import note_words, when
from ui.review_state.view import PEN_COLOURS
from ui.widgets.forms import heading
from ui.widgets.pieces import Tile, button, fill, row, stack, text
from ui.workbench import Workbench


def _requests(reference: Reference | None) -> list[QWidget]:
    """What was asked for since the last approval. The history has the rest."""
    if reference is None:
        return []
    approved = reference.approved.number if reference.approved else 0
    return [
        text(decision_in_words(each), "warning")
        for each in reference.standing.objections
        if each.comment and each.version > approved
    ]


class NotesPanel(ReviewPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._list = self.add_scroll_area()
        self._listed: object = None
        self._place = text(style="hint")
        self._words = QLineEdit(accessibleName="Note", placeholderText="Write a note, and press Enter")
        self._words.setMaxLength(MAX_PROSE)
        self._words.setMinimumHeight(28)
        self._words.textEdited.connect(self.desk.player.pause)
        self._pens = {colour: self._pen(name, colour) for name, colour in PEN_COLOURS.items()}
        view = self.desk.view
        self._words.textChanged.connect(lambda words: view.set_note(words, view.draft))
        self._erase = button(bench.tasks, "Undo Line", lambda: view.set_draft(view.draft[:-1]), "link")
        self._add = button(bench.tasks, "Add Note", self._write)
        self._words.returnPressed.connect(self._add.click)
        tools = row(QLabel("Draw", objectName="hint"), *self._pens.values(), self._erase, None, self._add)
        self._composer = QFrame(objectName="census")
        stack(self._composer, self._place, self._words, tools)
        self.column.addWidget(self._composer)
        player = self.desk.player
        for signal in (player.state_changed, player.loaded, view.changed):
            signal.connect(self._show_composer)
        self.desk.note_wanted.connect(lambda: bench.panel_wanted.emit("Notes"))
        self.desk.note_wanted.connect(self._words.setFocus)

    def refresh(self) -> None:
        self._show_composer()
        reference = self.desk.reference
        if self._listed == (listed := (reference, self.desk.note)):
            return
        self._listed = listed
        notes, still_open = (reference.notes, reference.open_notes) if reference else ([], [])
        ordered = sorted(notes, key=lambda note: (note not in still_open, -note.version, note.frame))
        cards = [self._card(note, note in still_open) for note in ordered]
        empty = (
            "No notes yet. Pause on a frame, then write or draw below. For a longer stretch, first press I "
            "at its start and O at its end."
            if self.desk.version
            else "Choose a reference in the queue or on the board to see its notes."
        )
        title = [heading(reference.id)] if reference else []
        fill(self._list, [*title, *_requests(reference), *(cards or [text(empty, "hint")])])

    def _pen(self, name: str, colour: str) -> QToolButton:
        pen = QToolButton(accessibleName=f"{name} pen", toolTip=f"Draw in {name.lower()}", checkable=True)
        pen.setText("●")
        pen.setStyleSheet(f"QToolButton {{ color: {colour}; }}")
        pen.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        pen.clicked.connect(lambda: self.desk.view.take_pen(colour if pen.isChecked() else ""))
        return pen

    def _card(self, note: Note, is_open: bool) -> QWidget:
        reference, tasks = self.desk.reference, self.bench.tasks
        assert reference
        card = Tile(f"Note: {note_words(note)}", note == self.desk.note, partial(self.desk.show_note, note))
        place = f"v{note.version}, {note.place}" + ("" if is_open else " · resolved")
        settle = partial(resolve, self, self.bench, reference.id, note, is_open)
        links = [button(tasks, "Resolve" if is_open else "Reopen", settle, "link")]
        if reference.version(note.version).captured:
            go = partial(self.desk.live_wanted.emit, reference, note)
            links.insert(0, button(tasks, "Open in Tune", go, "link", "The same moment, live"))
        stack(
            card,
            row(text(place, "warning" if is_open else "hint"), *links),
            text(note_words(note), "" if is_open else "hint"),
            text(f"{note.by} · {when(note.at)}", "about"),
            margin=8,
            spacing=3,
        )
        return card

    def _show_composer(self) -> None:
        desk, player = self.desk, self.desk.player
        self._composer.setVisible(desk.version is not None and not desk.on_board)
        first, last = desk.frames_for_note()
        place = (
            "the frame where you pause" if player.playing and last is None else frames_in_words(first, last)
        )
        self._place.setText(f"New note on v{desk.version.number}, {place}" if desk.version else "")
        for colour, pen in self._pens.items():
            pen.setChecked(desk.view.pen == colour)
        self._erase.setVisible(bool(desk.view.draft))
        if self._words.text() != desk.view.words:
            self._words.setText(desk.view.words)
        self._add.setEnabled(desk.view.has_note)

    async def _write(self) -> None:
        self._words.clearFocus()  # Hands the keys back to the player.
        self._composer.setEnabled(False)
        try:
            await write_note(self, self.bench)
        finally:
            self._composer.setEnabled(True)
