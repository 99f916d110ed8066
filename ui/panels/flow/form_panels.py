"""The Step and Scene docks."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QWidget

from studio.project.changes.flow_steps import file_path
from studio.project.edits import value_at
from ui.flow_editing import FIRST
from ui.panels.emitter.editor import tool_button
from ui.panels.emitter.row import discard
from ui.panels.flow import words
from ui.panels.flow.form import FlowForm
from ui.panels.flow.scene_form import SceneForm, Unfolded
from ui.panels.flow.step_actions import StepActions
from ui.panels.flow.step_form import RoutineForm, StepForm
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_LAG_MS = 30
"""Finding the values plays the round again, which an edit's frame must not wait for."""


class _FormPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editing = bench.flow_editing
        self.form: FlowForm | None = None
        self._about: object = None
        self.title = QLabel(objectName="title", textFormat=Qt.TextFormat.PlainText, minimumWidth=1)
        self.head = QHBoxLayout()
        self.head.setContentsMargins(10, 6, 6, 4)
        self.head.addWidget(self.title, 1)
        self.column.addLayout(self.head)
        self.area = self.add_scroll_area()
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(lambda: self.show_values() if self.in_view else None)
        self.editing.changed.connect(self.refresh_if_seen)
        bench.transport.timeline_changed.connect(self._lag.start)

    def subject(self) -> object:
        raise NotImplementedError

    def build(self) -> FlowForm:
        raise NotImplementedError

    def show_values(self) -> None:
        if self.form and not self._is_stale():
            self.form.show_values()

    def _is_stale(self) -> bool:
        return self.form is None or self.subject() != self._about or self.form.is_stale

    def refresh(self) -> None:
        if self._is_stale():
            self._rebuild(self.subject() == self._about)
        assert self.form
        self.form.refresh()
        self._lag.start()

    def _rebuild(self, same: bool) -> None:
        """The keyboard stays in the field that it was in."""
        bar, focused = self.area.verticalScrollBar(), QApplication.focusWidget()
        scrolled, name = (
            bar.value() * same,
            focused.accessibleName() if focused and self.isAncestorOf(focused) else "",
        )
        old, self._about, self.form = self.area.takeWidget(), self.subject(), self.build()
        self.area.setWidget(self.form)
        if old:
            old.setParent(self)
            discard(old)
        bar.setValue(scrolled)
        for each in self.form.findChildren(QWidget) if same and name else ():
            if each.accessibleName() == name:
                each.setFocus()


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
