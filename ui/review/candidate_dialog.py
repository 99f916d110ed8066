"""The capture dialog, for a reference. Enter alone takes the loop, or else the phase at the playhead."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from studio.references.record import Recipe
from studio.references.replay import Replay, Span
from ui.capture.dialog import CaptureDialog
from ui.workbench import Workbench

_NO_PROOF = ("png", "sheet")


class CandidateDialog(CaptureDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent, bench)
        self.setWindowTitle("Capture as candidate")
        self.go.setText("Capture")
        transport, self._scenario = bench.transport, bench.programme.scenario
        for name in _NO_PROOF:
            self.kind.removeItem(self.kind.findData(name))
        self.target = QComboBox(accessibleName="Reference")
        self.option = QLineEdit(accessibleName="Option", maxLength=80)
        self.option.setPlaceholderText("To compare several, name each: “heavy”, “floaty”")
        self.proves = QLineEdit(accessibleName="Proves", placeholderText="Optional", maxLength=2000)
        form = self.layout()
        assert isinstance(form, QFormLayout)
        form.insertRow(0, "Refere&nce", self.target)
        form.insertRow(1, "O&ption", self.option)
        form.insertRow(2, "Pro&ves", self.proves)
        self.target.setFocus()
        for field in (self.label, self.transparent, self.compact):
            form.setRowVisible(field, False)
        if transport.loop_in is None and transport.loop_out is None:
            here = f"Phase {transport.timeline.phase_at(transport.time).path} "
            titles = [self.range.itemText(index) for index in range(self.range.count())]
            self.range.setCurrentIndex(next((n for n, each in enumerate(titles) if each.startswith(here)), 0))
        self.range.currentIndexChanged.connect(self._list_targets)
        self._list_targets()

    def recipe(self) -> Recipe:
        job = self.job
        assert job
        replay, span = (
            Replay.of(job.project, job.take, self._scenario),
            Span.between(self._timeline, job.start, job.end),
        )
        kind = self.kind.currentData()
        return Recipe(replay=replay, span=span, kind=kind, fps=job.fps, size=job.size, strip=job.strip)

    def reference_id(self) -> str | None:
        """Options stay together even if the seed has been changed between them."""
        chosen: str | None = self.target.currentData()
        if chosen or not self.option.text().strip():
            return chosen
        own = self.recipe()
        for reference in self._bench.review.watch.references.values():
            if reference.options and (recipe := reference.recipe) and _moment(recipe) == _moment(own):
                return reference.id
        return None

    def _list_targets(self) -> None:
        self.target.clear()
        self.target.addItem("The one for this round and phase, or a new one")
        state = self.job and self.recipe().state
        for reference in self._bench.review.watch.references.values():
            if reference.state == state:
                self.target.addItem(reference.id, reference.id)


def _moment(recipe: Recipe) -> object:
    return (
        recipe.replay.scenario,
        recipe.replay.take.clip,
        recipe.replay.take.orientation,
        recipe.span.start.phase,
    )
