"""What the window does on entering and leaving Review."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from studio.references.history import Note
from studio.references.record import Reference
from ui.review.live_note import LiveNote
from ui.review.note_recovery import NoteRecovery
from ui.window.docks import REVIEW, TUNE
from ui.window.frame import Frame

_ARTISTS_MENUS = ("Preset", "Clip")
_STAGE_MENUS = (*_ARTISTS_MENUS, "Game", "View")
"""Their keys would change a stage that nobody can see."""


class ReviewWorkspace(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window, self._bench, self._desk = window, window.bench, window.bench.review
        self._centre: QWidget | None = None
        self.live_note = LiveNote(window.bench, window.stage)
        self._recovery = NoteRecovery(window, window.bench)
        window.addToolBarBreak()
        window.addToolBar(self.live_note.bar)
        window.workspaces.changed.connect(self._follow_workspace)
        self._desk.live_wanted.connect(self._show_live)
        for signal in (self._desk.changed, self._desk.view.changed, self._desk.player.state_changed):
            signal.connect(window.commands.refresh)

    def _follow_workspace(self) -> None:
        window = self._window
        reviewing = window.workspaces.current == REVIEW
        (self._bench.transport if reviewing else self._desk.player).pause()
        self._desk.watch.set_seen(reviewing)
        for bar in (window.play_bar.bar, window.transport_bar.bar):
            bar.setVisible(not reviewing)
        self.live_note.bar.setVisible(self.live_note.active and window.workspaces.current == TUNE)
        window.commands.suspend(_STAGE_MENUS if reviewing else ())
        for title in _ARTISTS_MENUS:
            window.commands.menus[title].menuAction().setVisible(not reviewing)
        if reviewing:
            self._centre = self._centre or self._take_up_centre()
            self._centre.setFocus()

    def _take_up_centre(self) -> QWidget:
        from ui.review.centre import ReviewCentre

        centre = self._window.findChild(ReviewCentre)
        assert centre
        for page in (centre.board, centre.viewer):
            page.take_commands(self._window.commands)
        self._desk.changed.emit()  # It was not there to hear what came before.
        return centre

    def _show_live(self, reference: Reference, note: Note) -> None:
        if self.live_note.take_up(reference, note):
            self._window.workspaces.show(TUNE)
            self._window.stage.setFocus()
