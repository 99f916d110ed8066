"""The routine that is open in Build, the step that is selected in it, and their values in the round."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from studio.flow.step_visits import Stay, Visit, stays, visit
from studio.project.changes.flow_steps import StepEdit, enclosing, routine_path
from studio.project.edits import Changes, value_at
from studio.project.flow.files import ROUND, Routine
from studio.project.flow.steps import AnyStep, Arm, StepPath
from studio.project.project import Project
from ui.document import Document
from ui.playback.transport import Transport

FIRST: StepPath = ("flow", "routines", ROUND)


class FlowEditing(QObject):
    changed = Signal()
    """What is open or selected."""

    def __init__(self, document: Document, transport: Transport, reveal: Callable[[str], None]) -> None:
        super().__init__()
        self.routine = FIRST
        self.selected: StepPath | None = None
        """A step, or a branch of a choice."""
        self.came_from: list[StepPath] = []
        self.coming = 0
        """Which of the round's comings to the selected step its values are taken from."""
        self._document, self._transport, self._reveal = document, transport, reveal
        self._probed: object = None
        self._stays: dict[StepPath, list[Stay]] | None = None
        self._visits: dict[tuple[StepPath, int], Visit | None] = {}
        document.opened.connect(self._forget)
        document.changed.connect(self._follow_edit)
        transport.timeline_changed.connect(self._follow_edit)  # It comes first, and panels refresh on it.

    @property
    def step(self) -> Any:
        return value_at(self._document.project, self.selected) if self.selected else None

    def open(self, path: StepPath) -> None:
        """Show a routine, or one of its steps, in Build."""
        self.select(path)
        for title in ("Flowchart", "Step"):
            self._reveal(title)

    def select(self, path: StepPath) -> None:
        """A routine's path selects none of its steps."""
        routine = routine_path(path)
        if (chosen := (routine, path if path != routine else None)) != (self.routine, self.selected):
            if routine != self.routine:
                self.came_from = [*self.came_from[-50:], self.selected or self.routine]
            self.routine, self.selected = chosen
            self.coming = 0
            self._follow_edit()
            self.changed.emit()

    def go_back(self) -> None:
        if self.came_from:
            *earlier, path = self.came_from
            self.select(path)
            self.came_from = earlier
            self.changed.emit()

    def edit(self, text: str, make: Callable[[Project], Changes | StepEdit]) -> bool:
        """One undo step, after which the step that it is about is selected."""
        document, rows = self._document, len(self._document.project.timing.cues)
        if (made := document.attempt(lambda: make(document.project))) is None:
            return False
        if not document.edit(text, made.changes if isinstance(made, StepEdit) else made):
            return False
        if isinstance(made, StepEdit):
            self.select(made.path)
        if len(document.project.timing.cues) < rows:
            document.refused.emit("The phase's cue rows went with it. Undo brings them back.")
        return True

    @property
    def stays(self) -> dict[StepPath, list[Stay]]:
        """In the round on the stage."""
        timeline = self._transport.timeline
        if self._probed is not timeline or self._stays is None:
            self._probed, self._visits = timeline, {}
            self._stays = {} if timeline.take.clip else stays(timeline.project, timeline.take)
        return self._stays

    def visit(self, path: StepPath) -> Visit | None:
        """The values before that step, or before the nearest one around it that the round comes to."""
        timeline = self._transport.timeline
        around = [way for way, _ in reversed(enclosing(self._document.project, path))]
        if (reached := next((each for each in (path, *around) if each in self.stays), None)) is None:
            return None
        key = reached, min(self.coming, len(self.stays[reached]) - 1)
        if key not in self._visits:
            self._visits[key] = visit(timeline.project, timeline.take, *key)
        return self._visits[key]

    def _forget(self) -> None:
        self.routine, self.selected, self.came_from = FIRST, None, []

    def _follow_edit(self) -> None:
        project = self._document.project
        if not isinstance(value_at(project, self.routine), Routine):
            self.routine, self.selected = FIRST, None
        if not isinstance(self.step, AnyStep | Arm):
            self.selected = None
