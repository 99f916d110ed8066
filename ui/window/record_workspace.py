"""Ties the Record workspace into the window."""

from PySide6.QtCore import QObject

from studio.base.time import NEVER, SECOND
from studio.timeline.log import Marker
from ui.record.marker_autosave import autosave_markers
from ui.record.marker_recovery import offer_markers
from ui.window.docks import RECORD
from ui.window.frame import Frame


class RecordWorkspace(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window, self._bench = window, window.bench
        self._passed = NEVER
        window.docks["Controls"].built.connect(lambda controls: controls.build(window.commands))
        window.docks["Log"].built.connect(lambda log: log.play_wanted.connect(window.stage.setFocus))
        window.workspaces.changed.connect(self._enter)
        self._bench.document.opened.connect(self._enter)
        self._bench.transport.moved.connect(self._announce_markers)
        autosave_markers(window, self._bench)
        self._bench.tasks.start(offer_markers(window, self._bench))

    def _enter(self) -> None:
        """A round from a file stays, since it may have been chosen for the real game."""
        programme, is_current = self._bench.programme, self._window.workspaces.current == RECORD
        self._bench.stage.show(emitter_tools=not is_current)
        if is_current:
            if not (programme.by_hand or programme.recording or programme.outside):
                programme.play_by_hand()
            self._window.stage.setFocus()

    def _announce_markers(self) -> None:
        """As a replay passes them, but not those that it jumps over."""
        transport = self._bench.transport
        since, self._passed = self._passed, transport.time
        if self._bench.programme.recording and 0 < transport.time - since < SECOND:
            for entry in transport.timeline.take.log:
                if isinstance(entry, Marker) and since < entry.at <= transport.time:
                    self._bench.notice.emit(f"Marker: {entry.comment or 'no comment'}")
