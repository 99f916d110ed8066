"""What can be done with the selected step."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtWidgets import QApplication

from studio.base.model import Model, parse_model
from studio.flow.step_drafts import draft_routine
from studio.flow.step_visits import stays
from studio.project.changes import flow_steps
from studio.project.changes.flow_steps import beside, change_flow, copy_of, enclosing, lengths_at
from studio.project.cue_terms import Duration
from studio.project.edits import ABSENT, Changes, value_at
from studio.project.flow.steps import AnyStep, Arm, CallStep, ClipStep, PhaseStep, Step, StepPath
from ui.panels.flow import words
from ui.stage.show_effect import bring_round
from ui.workbench import Workbench

_MIME = "application/x-winstage-step"


class _Copied(Model):
    step: Step
    lengths: dict[str, Duration]


class StepActions:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._editing = bench, bench.flow_editing

    def gap(self, inside: bool = True) -> StepPath:
        """Where a new step goes: last in the selected frame, or else after the selected step."""
        editing = self._editing
        path = editing.selected or editing.routine
        steps = getattr(value_at(self._bench.document.project, path), "steps", None)
        goes_in = inside or not isinstance(editing.step, AnyStep)
        return (*path, "steps", len(steps)) if steps is not None and goes_in else beside(path)

    def add(
        self,
        gap: StepPath,
        step: AnyStep,
        lengths: Mapping[str, float] | None = None,
        needs: Changes | None = None,
    ) -> None:
        text = f"Add step: {words.kind(step).title}"
        self._editing.edit(text, lambda project: flow_steps.add_step(project, gap, step, lengths, needs))

    def wrap(self, holder: AnyStep) -> None:
        if path := self._editing.selected:
            self._editing.edit("Put step inside", lambda project: flow_steps.wrap_step(project, path, holder))

    def move_to(self, gap: StepPath) -> None:
        if (path := self._editing.selected) and gap not in (path, beside(path)):
            self._editing.edit("Move step", lambda project: flow_steps.move_step(project, path, gap))

    def move(self, way: int) -> None:
        project, path = self._bench.document.project, self._editing.selected
        if path and isinstance(arm := self._editing.step, Arm):
            if int(path[-1]) + way >= 0 and isinstance(
                other := value_at(project, to := beside(path, way)), Arm
            ):
                swapped = change_flow(project, {path: other, to: arm})
                self._editing.edit("Move branch", lambda _: flow_steps.StepEdit(swapped, to))
        elif path and (gap := flow_steps.next_gap(project, path, way)):
            self.move_to(gap)

    def delete(self) -> None:
        if path := self._editing.selected:
            is_last = value_at(self._bench.document.project, beside(path)) is ABSENT
            self._editing.edit("Delete step", lambda project: change_flow(project, {path: ABSENT}))
            if is_last:
                self._editing.select(beside(path, -1) if path[-1] else path[:-2])

    def _copied(self) -> _Copied | None:
        path, step = self._editing.selected, self._editing.step
        if not (path and isinstance(step, AnyStep)):
            return None
        inner = (*path, "steps", 0) if isinstance(step, PhaseStep) else path
        return _Copied(step=step, lengths=dict(lengths_at(self._bench.document.project, inner)))

    def _add_copy(self, copied: _Copied, gap: StepPath) -> None:
        self.add(gap, copy_of(self._bench.document.project, copied.step), copied.lengths)

    def duplicate(self) -> None:
        if copied := self._copied():
            self._add_copy(copied, self.gap(inside=False))

    def copy(self) -> None:
        if copied := self._copied():
            (data := QMimeData()).setData(_MIME, QByteArray(copied.model_dump_json().encode()))
            QApplication.clipboard().setMimeData(data)

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if not (data and data.hasFormat(_MIME)):
            self._bench.notice.emit("Copy a step first.")
            return
        text = bytes(data.data(_MIME).data()).decode(errors="replace")
        if copied := self._bench.document.attempt(lambda: parse_model(_Copied, text, "clipboard")):
            self._add_copy(copied, self.gap())

    def enter(self) -> None:
        """Follow a call, open a clip, or else play from the step."""
        project, step = self._bench.document.project, self._editing.step
        if isinstance(step, CallStep) and (found := project.outline.called_by(step, with_off=True)):
            self._editing.select(next((path for path, each in found if each.steps), found[0][0]))
        elif isinstance(step, ClipStep) and step.clip in project.clips:
            self._bench.clip_editing.open(step.clip, alone=False)
        else:
            self.play()

    def first_step(self) -> StepPath:
        """The selected one, or else the first of the branch or the routine."""
        path = self._editing.selected or self._editing.routine
        return path if isinstance(self._editing.step, AnyStep) else (*path, "steps", 0)

    def seek(self) -> bool:
        """False if the round on the stage does not come to it."""
        editing, transport, path = self._editing, self._bench.transport, self.first_step()
        if not (found := editing.stays.get(path)):
            return False
        start, (first, last) = found[min(editing.coming, len(found) - 1)].start, transport.loop_range
        if not first <= start < last:
            transport.set_loop(None, None)
        transport.seek(start)
        around = enclosing(self._bench.document.project, (*path, "steps"))
        if phase := next((each.phase for _, each in around if isinstance(each, PhaseStep)), None):
            self._bench.selection.select(phase=phase)
        return True

    def play(self) -> None:
        """In the round on the stage, or else in the shortest scenario that comes to it."""
        bench, path = self._bench, self.first_step()
        if path not in self._editing.stays:
            bring_round(bench, lambda timeline: path in stays(timeline.project, timeline.take))
        if not self.seek():
            bench.notice.emit("No round at hand comes to this step. Choose one that does in Rounds.")
        elif not bench.transport.playing:
            bench.transport.toggle_play()

    def give_routine(self, event: str) -> None:
        if self._editing.edit(f"Give {event} a routine", lambda project: draft_routine(project, event)):
            self._editing.open(self._editing.selected or self._editing.routine)
            self.seek()
