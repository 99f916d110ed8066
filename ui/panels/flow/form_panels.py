"""The Step and Scene docks."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from studio.project.changes.flow_steps import file_path
from studio.project.edits import value_at
from ui.flow_editing import FIRST
from ui.panels.flow import words
from ui.panels.flow.form import FlowForm
from ui.panels.flow.scene_form import SceneForm, Unfolded
from ui.panels.flow.step_actions import StepActions
from ui.panels.flow.step_form import RoutineForm, StepForm
from ui.widgets.field_form import FormPanel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_LAG_MS = 30
"""Finding the values plays the round again, which an edit's frame must not wait for."""


class _FormPanel(FormPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editing = bench.flow_editing
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(lambda: self.show_values() if self.in_view else None)
        self.editing.changed.connect(self.refresh_if_seen)
        bench.transport.timeline_changed.connect(self._lag.start)

    def show_values(self) -> None:
        if isinstance(self.form, FlowForm) and not self.is_stale:
            self.form.show_values()

    def refresh(self) -> None:
        super().refresh()
        self._lag.start()


class StepPanel(_FormPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._does = StepActions(bench)
        self._count = QLabel(objectName="hint", toolTip="The values shown are those of this time")
        self._earlier = tool_button("The time before", partial(self._turn, -1), "mdi6.chevron-left")
        self._later = tool_button("The next time", partial(self._turn, 1), "mdi6.chevron-right")
        self._find = tool_button(
            "Find a round that comes here", self._does.play, text="Not in this round: find one"
        )
        for widget in (self._earlier, self._count, self._later, self._find):
            self.head.addWidget(widget)
            widget.hide()

    def subject(self) -> object:
        return self.editing.selected or self.editing.routine

    def build(self) -> FlowForm:
        editing = self.editing
        self.title.setText(words.kind(editing.step).title if editing.selected else "Routine")
        return (
            StepForm(self.bench, editing.selected)
            if editing.selected
            else RoutineForm(self.bench, editing.routine)
        )

    def show_values(self) -> None:
        super().show_values()
        count = len(self.editing.stays.get(self._does.first_step(), ()))
        self.editing.coming = coming = max(min(self.editing.coming, count - 1), 0)
        self._count.setText(f"{coming + 1} of {count}")
        for widget in (self._earlier, self._count, self._later):
            widget.setVisible(count > 1)
        self._earlier.setEnabled(coming > 0)
        self._later.setEnabled(coming < count - 1)
        self._find.setVisible(not count)

    def _turn(self, way: int) -> None:
        self.editing.coming += way
        self._does.seek()
        self.show_values()


class ScenePanel(_FormPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._unfolded: Unfolded = set()

    def subject(self) -> object:
        return file_path(self.editing.routine), self._round_end()

    def _round_end(self) -> tuple[str | int, ...]:
        return (*FIRST, "steps", len(getattr(value_at(self.document.project, FIRST), "steps", ())))

    def build(self) -> FlowForm:
        file = file_path(self.editing.routine)
        self.title.setText(words.file_title(self.document.project, file))
        return SceneForm(self.bench, file, self._round_end(), self._unfolded)
