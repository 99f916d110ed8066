"""The button on the stage while an event plays as a placeholder."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from studio.project.flow.common import PLACEHOLDER
from ui.lazy import Lazy
from ui.workbench import Workbench

_ACTIONS = Lazy("ui.panels.flow.step_actions:StepActions")


class RoutineOffer(QPushButton):
    def __init__(self, bench: Workbench, stage: QWidget) -> None:
        super().__init__(stage, objectName="primary", accessibleName="Give this event a routine")
        self._bench, self._stage, self._event = bench, stage, ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()
        self.clicked.connect(lambda: _ACTIONS(bench).give_routine(self._event))
        bench.transport.moved.connect(self._follow_playhead)
        stage.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _follow_playhead(self) -> None:
        transport = self._bench.transport
        phase = transport.timeline.phase_at(transport.time)
        event = str(phase.details.get("event", "")) if phase.name == PLACEHOLDER else ""
        # It waits for a pointer that has come to it.
        if not event and self.isVisible() and self.underMouse():
            event = self._event
        if event in self._bench.document.project.outline.all_events:
            event = ""
        if event != self._event:
            self._event = event
            self.setText(f"Give {' '.join(event[:40].split())} a routine".replace("&", "&&"))
            self._place()
            self.setVisible(bool(event))

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._stage.width() - self.width()) // 2, self._stage.height() - self.height() - 12)
