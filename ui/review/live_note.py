"""A note carried into Tune: its moment live on the stage, its words above it, and its drawing on it."""

from html import escape
from textwrap import shorten

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsView, QToolBar, QWidget

from studio.base.errors import InputError
from studio.base.time import Ticks, frame_start
from studio.references.history import Note
from studio.references.record import Captured, Reference
from studio.references.replay import Replay
from ui.document import Document
from ui.review.decisions import resolve
from ui.review.new_versions import recapture
from ui.review.words import note_words
from ui.review_state.note_marks import draw_strokes
from ui.widgets.pieces import button, row, text
from ui.workbench import Workbench

_LONGEST = 200


def _replay_of(document: Document, captured: Captured) -> Replay:
    """A scenario that has been deleted is played from the version's kept copy."""
    from studio.references.staleness import Judge

    replay = captured.recipe.replay
    project = Judge(document.root, document.project).with_its_round(captured)
    return replay if project is document.project else Replay(take=replay.take_in(project))


class LiveNote(QWidget):
    """The drawing, which lies over the stage while the playhead is on the note's frames."""

    def __init__(self, bench: Workbench, stage: QGraphicsView) -> None:
        super().__init__(stage)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._bench, self._stage = bench, stage
        self._shown: tuple[Reference, Note] | None = None
        self._span: tuple[Ticks, Ticks] = 0, 0
        self._words = text()
        self._words.setAccessibleName("Note from review")
        self.bar = QToolBar("Note", objectName="live_note", movable=False)
        links = {
            "Go to Its Frame": self._go,
            "Capture Again": self._capture_again,
            "Resolve": self._resolve,
            "Dismiss": self.dismiss,
        }
        holder = row(self._words, *(button(bench.tasks, *link, "link") for link in links.items()))
        holder.setSizePolicy(self._words.sizePolicy())
        holder.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.bar.addWidget(holder)
        stage.viewport().installEventFilter(self)
        bench.transport.moved.connect(self._follow_playhead)
        bench.document.opened.connect(self.dismiss)
        self.dismiss()

    @property
    def active(self) -> bool:
        return self._shown is not None

    def take_up(self, reference: Reference, note: Note) -> bool:
        """False if the project can no longer play that moment."""
        self._shown = reference, note
        words = shorten(note_words(note), _LONGEST, placeholder=" …")
        self._words.setText(f"{note.by} on {reference.id} v{note.version}, {note.place}:  {words}")
        self._words.setToolTip(f"<p>{escape(note.text)}</p>")
        self._go()
        return self.active

    def dismiss(self) -> None:
        self._shown = None
        self.bar.hide()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._stage.viewport().geometry())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            size = self._bench.transport.timeline.size
            picture = self._stage.viewportTransform().mapRect(QRectF(0, 0, size.width, size.height))
            with QPainter(self) as painter:
                draw_strokes(painter, self._shown[1].strokes, picture)

    def _go(self) -> None:
        assert self._shown
        reference, note = self._shown
        captured, bench = reference.version(note.version).captured, self._bench
        assert captured
        try:
            bench.programme.play_replay(reference.id, _replay_of(bench.document, captured))
            start, end = captured.recipe.span.times_in(bench.transport.timeline)
        except InputError as error:
            bench.document.refused.emit(f"{reference.id} cannot be played any more: {error}.")
            self.dismiss()
            return
        frames = note.frame, (note.last_frame or note.frame) + 1
        first, last = (start + frame_start(frame, captured.recipe.fps) for frame in frames)
        self._span = first, last
        bench.transport.pause()
        bench.transport.set_loop(start, end)
        bench.transport.seek(first)
        if emitters := [cue for cue in bench.transport.timeline.emitters if start <= cue.start <= first]:
            bench.selection.select_layer(emitters[-1].name)

    def _follow_playhead(self) -> None:
        if self._shown and self._shown[1].strokes:
            self.setGeometry(self._stage.viewport().geometry())
            self.setVisible(self._span[0] <= self._bench.transport.time < self._span[1])
        elif self.isVisible():
            self.hide()

    async def _capture_again(self) -> None:
        assert self._shown
        await recapture(self.bar, self._bench, [self._shown[0]])

    async def _resolve(self) -> None:
        assert self._shown
        if await resolve(self.bar, self._bench, self._shown[0].id, self._shown[1], True):
            self.dismiss()
