"""Asks what to capture, and queues it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from studio.base.errors import InputError
from studio.base.time import NEVER, Ticks, to_ms
from studio.capture.formats import DEFAULT_FPS, FORMATS, Format, parse_size
from studio.capture.job import CaptureJob, default_size
from studio.project.settings import Orientation
from ui.capture.suggested_paths import suggested_path
from ui.dialogs import answer, path_to_save
from ui.widgets.forms import hint
from ui.workbench import Workbench

_SCALES = (0.25, 0.5, 1, 1.5, 2)
_RATES = (1, 2, 5, 10, 15, 24, 25, 30, 50, 60)
_ORIENTATIONS: tuple[Orientation, ...] = ("landscape", "portrait")


class CaptureDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Capture")
        self.setMinimumWidth(440)
        self._bench, self._timeline, self._time = bench, bench.transport.timeline, bench.transport.time
        self._ranges = _ranges(bench)
        self.job: CaptureJob | None = None
        """What is chosen, under a suggested name."""
        self.kind, self.range, self.orientation, self.fps = (QComboBox() for _ in range(4))
        self.frame_size = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        for row in FORMATS.values():
            self.kind.addItem(row.title, row.name)
        for title, _, (start, end) in self._ranges:
            self.range.addItem(f"{title}  ({to_ms(end - start) / 1000:.1f} s)")
        self.orientation.addItems([each.title() for each in _ORIENTATIONS])
        self.orientation.setCurrentIndex(_ORIENTATIONS.index(self._timeline.take.orientation))
        self.transparent = QCheckBox("&Effects alone, on a transparent ground")
        self.strip = QCheckBox("S&trip with ID, timecode, phase, seed and sounds")
        self.compact = QCheckBox("S&maller file, made more slowly")
        self.label = QLineEdit(placeholderText="The file's name", maxLength=80)
        self.summary, self.verdict = hint(""), hint("")
        for note in (self.summary, self.verdict):
            note.setMinimumHeight(2 * note.fontMetrics().lineSpacing() + 2)
            note.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton("Capture…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        for title, field in (
            ("&Format", self.kind),
            ("", self.summary),
            ("&Range", self.range),
            ("&Orientation", self.orientation),
            ("&Size", self.frame_size),
            ("Frame r&ate", self.fps),
            ("", self.transparent),
            ("", self.compact),
            ("", self.strip),
            ("&ID", self.label),
            ("", self.verdict),
        ):
            form.addRow(title, field)
            field.setAccessibleName(title.replace("&", ""))
        form.addRow(buttons)
        self._show_format()
        self.kind.currentIndexChanged.connect(self._show_format)
        self.orientation.currentIndexChanged.connect(self._show_sizes)
        for combo in (self.range, self.frame_size, self.fps):
            combo.currentTextChanged.connect(self._choose)
        for box in (self.transparent, self.strip, self.compact):
            box.toggled.connect(self._choose)
        self.label.textChanged.connect(self._choose)

    @property
    def _format(self) -> Format:
        return FORMATS[self.kind.currentData()]

    def _show_format(self) -> None:
        made = self._format
        self.summary.setText(made.summary)
        self.range.setEnabled(made.name != "png")
        self.fps.setEnabled(made.fps is not None)
        self.fps.clear()
        for rate in _RATES:
            if made.fps and rate <= made.max_fps:
                self.fps.addItem(f"{rate} fps", rate)
        self.fps.setCurrentIndex(self.fps.findData(made.fps))
        for box, offered, otherwise in (
            (self.transparent, made.transparent and made.opaque, not made.opaque),
            (self.strip, made.strip, False),
            (self.compact, made.compact, False),
        ):
            if not (offered and box.isEnabled()):
                box.setChecked(otherwise)
            box.setEnabled(offered)
        self._show_sizes()

    def _show_sizes(self) -> None:
        made = self._format
        stage = self._timeline.project.settings.stage(_ORIENTATIONS[self.orientation.currentIndex()])
        usual = made.fitting(stage.width, stage.height, made.default_side)
        sizes = sorted(
            {usual, *(made.fitting(stage.width * scale, stage.height * scale) for scale in _SCALES)}
        )
        self.frame_size.clear()
        self.frame_size.addItems([f"{width} × {height}" for width, height in sizes])
        self.frame_size.setCurrentIndex(sizes.index(usual))
        self._choose()

    def _choose(self) -> None:
        self.label.setEnabled(self.strip.isChecked() or self._format.name == "storyboard")
        try:
            self.job = job = self._chosen()
            count = f"{job.frames:,} frames of" if job.format.fps else "It shows"
            self.verdict.setText(f"{count} the project as it is now, saved or not.")
        except InputError as error:
            self.job = None
            self.verdict.setText(f"Not possible: {error.cause}.")
        self.go.setEnabled(self.job is not None)

    def _chosen(self) -> CaptureJob:
        made, timeline = self._format, self._timeline
        _, name, span = self._ranges[self.range.currentIndex()]
        if made.name == "png":
            name, span = timeline.phase_at(self._time).name, (self._time, self._time)
        elif made.suffix in ("", ".png"):
            name += f"-{made.name}"
        return CaptureJob(
            self._bench.document.root,
            timeline.project,
            timeline.take.model_copy(update={"orientation": _ORIENTATIONS[self.orientation.currentIndex()]}),
            *span,
            self.fps.currentData() or DEFAULT_FPS,
            parse_size(self.frame_size.currentText(), "Size"),
            suggested_path(self._bench, name + made.suffix),
            kind=made.name,
            transparent=self.transparent.isChecked(),
            strip=self.strip.isChecked(),
            label=self.label.text().strip() if self.label.isEnabled() else "",
            compact=self.compact.isChecked(),
        )


def _ranges(bench: Workbench) -> list[tuple[str, str, tuple[Ticks, Ticks]]]:
    """Each with its title, and a word for the file's name."""
    transport, timeline = bench.transport, bench.transport.timeline
    end = max(timeline.awaited_from, transport.time) if timeline.end == NEVER else timeline.end
    start = timeline.wagers[0] if timeline.wagers else timeline.start
    played = "The latest rounds" if timeline.take.opening and timeline.end == NEVER else "All that was played"
    ranges = [(played if timeline.take.open else "The whole round", "round", (start, end))]
    if transport.loop_in is not None or transport.loop_out is not None:
        ranges.insert(0, ("The loop", "loop", (transport.loop_range[0], min(transport.loop_range[1], end))))
    closed = (phase for phase in timeline.phases if phase.start < phase.end != NEVER)
    return ranges + [(f"Phase {phase.path}", phase.name, (phase.start, phase.end)) for phase in closed]


async def capture_video(parent: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    dialog = CaptureDialog(parent, bench)
    if await answer(dialog) and dialog.job:
        await _name_and_queue(parent, bench, dialog.job)


async def capture_frame(parent: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    timeline, time = bench.transport.timeline, bench.transport.time
    output = suggested_path(bench, f"{timeline.phase_at(time).name}.png")
    size = default_size(timeline, output)
    job = CaptureJob(
        bench.document.root, timeline.project, timeline.take, time, time, DEFAULT_FPS, size, output
    )
    await _name_and_queue(parent, bench, job)


async def _name_and_queue(parent: QWidget, bench: Workbench, job: CaptureJob) -> None:
    made = job.format
    title, kinds = (
        ("Save the capture", f"{made.title} (*{made.suffix})") if made.suffix else ("Name a new folder", "")
    )
    if output := await path_to_save(parent, title, job.output, kinds):
        bench.captures.add(replace(job, output=output))
