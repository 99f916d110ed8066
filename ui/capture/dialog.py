"""Asks what to capture, and queues it."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLabel, QWidget

from studio.base.time import NEVER, Ticks, to_ms
from studio.capture.job import DEFAULT_FPS, STILL_SUFFIX, CaptureJob, default_size
from studio.capture.video_formats import MAX_SIDE
from ui.dialogs import answer, path_to_save
from ui.workbench import Workbench

_SCALES = (0.5, 1, 1.5, 2)
_RATES = (24, 25, 30, 50, 60)


class CaptureDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Capture a video")
        timeline = bench.transport.timeline
        self.range, self.frame_size, self.fps = QComboBox(), QComboBox(), QComboBox()
        self._ranges = _ranges(bench)
        for title, _, (start, end) in self._ranges:
            self.range.addItem(f"{title}  ({to_ms(end - start) / 1000:.1f} s)")
        self._sizes = [
            (round(timeline.size.width * scale / 2) * 2, round(timeline.size.height * scale / 2) * 2)
            for scale in _SCALES
            if max(timeline.size.width, timeline.size.height) * scale <= MAX_SIDE
        ]
        self.frame_size.addItems([f"{width} × {height}" for width, height in self._sizes])
        self.frame_size.setCurrentIndex(_SCALES.index(1))
        self.fps.addItems([f"{rate} fps" for rate in _RATES])
        self.fps.setCurrentIndex(_RATES.index(DEFAULT_FPS))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Capture…", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("&Range", self.range)
        form.addRow("&Size", self.frame_size)
        form.addRow("&Frame rate", self.fps)
        form.addRow(
            QLabel("An MP4 with sound, of the project as it is now, saved or not.", objectName="hint")
        )
        form.addRow(buttons)

    def choice(self) -> tuple[str, tuple[Ticks, Ticks], int, tuple[int, int]]:
        _, name, span = self._ranges[self.range.currentIndex()]
        return name, span, _RATES[self.fps.currentIndex()], self._sizes[self.frame_size.currentIndex()]


def _ranges(bench: Workbench) -> list[tuple[str, str, tuple[Ticks, Ticks]]]:
    """Each with its title, and a word for the file's name."""
    transport, timeline = bench.transport, bench.transport.timeline
    end = max(timeline.awaited_from, transport.time) if timeline.end == NEVER else timeline.end
    start = timeline.wagers[0] if timeline.wagers else timeline.start
    ranges = [("All that was played" if timeline.take.open else "The whole round", "round", (start, end))]
    if transport.loop_in is not None or transport.loop_out is not None:
        ranges.insert(0, ("The loop", "loop", (transport.loop_range[0], min(transport.loop_range[1], end))))
    closed = (phase for phase in timeline.phases if phase.start < phase.end != NEVER)
    return ranges + [(f"Phase {phase.path}", phase.name, (phase.start, phase.end)) for phase in closed]


async def capture_video(parent: QWidget, bench: Workbench) -> None:
    timeline, dialog = bench.transport.timeline, CaptureDialog(parent, bench)
    if not await answer(dialog):
        return
    name, span, fps, size = dialog.choice()
    if output := await path_to_save(
        parent, "Save the video", _suggestion(bench, f"{name}.mp4"), "MP4 (*.mp4)"
    ):
        bench.captures.add(
            CaptureJob(bench.document.root, timeline.project, timeline.take, *span, fps, size, output)
        )


async def capture_frame(parent: QWidget, bench: Workbench) -> None:
    timeline, time = bench.transport.timeline, bench.transport.time
    suggestion = _suggestion(bench, timeline.phase_at(time).name + STILL_SUFFIX)
    if output := await path_to_save(parent, "Save this frame", suggestion, "PNG (*.png)"):
        size = default_size(timeline, output)
        bench.captures.add(
            CaptureJob(
                bench.document.root, timeline.project, timeline.take, time, time, DEFAULT_FPS, size, output
            )
        )


def _suggestion(bench: Workbench, ending: str) -> Path:
    document = bench.document
    folder = Path.home() if document.is_sample else document.root.parent
    return folder / f"{document.project.settings.game_code.lower()}-{ending}"
