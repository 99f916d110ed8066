"""The Compare dock: a screen recording of the real game, against a reference."""

import asyncio
import html
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSpinBox, QWidget

from studio.art.footage import VIDEO_SUFFIXES
from studio.base.time import from_ms
from studio.build_comparison.video_places import remember_place, remembered_place, require_same
from studio.references.build_result import DEFAULT_TOLERANCE_MS, MAX_TOLERANCE_MS
from studio.references.build_result_words import causes, summary_in_words
from studio.references.history import Comparison
from studio.references.record import Reference
from ui.background.job_queue import Outcome
from ui.dialogs import file_to_open
from ui.record.compare.job import compare_and_keep
from ui.record.compare.verdicts import Verdicts
from ui.review.badge import Badge
from ui.review.reviewer import remembered_name
from ui.review.words import badge_of, when
from ui.widgets.chooser import Chooser
from ui.widgets.forms import new_form
from ui.widgets.panel import Panel
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.record.compare.viewer import BuildViewer

_VIDEOS = f"Videos ({' '.join(f'*{suffix}' for suffix in VIDEO_SUFFIXES)})"
_NO_REFERENCES = (
    "Compare a screen recording of the real game with a reference, which is a capture of how a round should "
    "look. This project has no reference yet: play a round, and choose Review ▸ Capture as Candidate."
)
_HOW = (
    "Record the real game as it plays the reference's round, with any screen recorder. "
    "Then compare the video, to see what is early, late or missing."
)
_POLL_MS = 1500
_MOST_REMARKS = 3


class ComparePanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.viewer: BuildViewer | None = None
        self._watch = bench.review.watch
        self._running: asyncio.Future[Outcome[Comparison]] | None = None
        self._shown: Comparison | None = None
        self._references, self._earlier = Chooser("Reference"), Chooser("Comparison")
        self._played = text(style="hint")
        self._tolerance = QSpinBox(
            accessibleName="Tolerance", suffix=" ms", maximum=MAX_TOLERANCE_MS, singleStep=10
        )
        self._tolerance.setValue(DEFAULT_TOLERANCE_MS)
        self._tolerance.setToolTip("How early or late is still on time")
        self._start = button(bench.tasks, "Compare a Video…", self._choose_video, "primary")
        self._progress = QProgressBar(accessibleName="Comparing", textVisible=False, maximumHeight=8)
        self._busy = row(self._progress, button(bench.tasks, "Cancel", self._cancel))
        self._badge, self._summary, self._remarks = Badge(), text(), text(style="hint")
        self._summary.setAccessibleName("Summary")
        self._remarks.setAccessibleName("Remarks")
        self._watching = button(bench.tasks, "Watch", self._show_pair, tip="Play the two together")
        self._verdicts, self._hint, self._problem = Verdicts(), text(style="hint"), text(style="error")
        self._problem.setAccessibleName("Problem")
        self._lay_out()
        self._references.activated.connect(lambda: self._show(newest=True))
        self._earlier.activated.connect(lambda: self._show())
        self._verdicts.moment_wanted.connect(lambda ms: bench.tasks.start(self._show_pair(ms)))
        self._watch.changed.connect(self.refresh_if_seen)
        self.document.changed.disconnect(self.refresh_if_seen)
        self.document.opened.connect(self._leave_project)
        bench.captures.changed.connect(self._show_progress)
        poll = QTimer(self, interval=_POLL_MS)
        poll.timeout.connect(self._read_records)
        poll.start()

    def _lay_out(self) -> None:
        self._fields, form = new_form()
        form.addRow("Reference", self._references)
        form.addRow("Round", self._played)
        form.addRow("Tolerance", row(self._tolerance, None, self._start))
        self._earlier.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading = row(self._badge, self._earlier, self._watching)
        self._result = QWidget()
        stack(self._result, heading, self._summary, self._remarks, margin=0)
        stack(words := QWidget(), self._busy, self._problem, self._hint, self._result, margin=10)
        self.column.addWidget(self._fields)
        self.column.addWidget(words)
        self.column.addWidget(self._verdicts, 100)
        self.column.addStretch(1)

    @property
    def reference(self) -> Reference | None:
        return self._watch.references.get(self._references.currentData())

    def refresh(self) -> None:
        self._read_records()
        wanted = [
            (f"{each.id} · {badge_of(each, version)}", each.id)
            for each in self._watch.references.values()
            if (version := each.approved or each.current) and version.captured
        ]
        _fill(self._references, wanted, self._references.currentData())
        self._show()

    def _read_records(self) -> None:
        if self.in_view:
            self.bench.tasks.start(self._watch.read_records())

    def _show(self, newest: bool = False) -> None:
        reference = self.reference
        made = {each.id: each for each in reversed(reference.comparisons if reference else [])}
        titles = [(f"{each.result.video} · {when(each.at)}", each.id) for each in made.values()]
        _fill(self._earlier, titles, None if newest else self._earlier.currentData())
        shown = made.get(self._earlier.currentData())
        self._fields.setVisible(reference is not None)
        self._played.setText((reference.approved or reference.version()).played if reference else "")
        self._hint.setText(_HOW if reference else _NO_REFERENCES)
        self._hint.setVisible(shown is None)
        self._result.setVisible(shown is not None)
        self._verdicts.setVisible(bool(shown and shown.result.offset_ms is not None))
        self._problem.setVisible(bool(self._problem.text()))
        self._show_progress()
        if shown and reference and shown != self._shown:
            result, now = shown.result, reference.approved or reference.version()
            older = [f"This was against v{shown.version}."] * (shown.version != now.number)
            remarks = [*older, *result.notices, *list(causes(result))[:_MOST_REMARKS]]
            self._earlier.setToolTip(f"<p>{html.escape(self._earlier.currentText())}</p>")
            self._badge.say(result.outcome)
            self._summary.setText(summary_in_words(result))
            self._remarks.setText("\n".join(remarks))
            self._remarks.setVisible(bool(remarks))
            self._watching.setEnabled(result.offset_ms is not None)
            self._verdicts.show_result(result)
        self._shown = shown

    def _show_progress(self) -> None:
        job = self.bench.captures.job_of(self._running)
        self._busy.setVisible(job is not None)
        self._start.setEnabled(job is None)
        if job:
            self._progress.setRange(0, job.total)
            self._progress.setValue(job.done)

    async def _choose_video(self) -> None:
        if video := await file_to_open(self, "Compare a Screen Recording", _VIDEOS):
            await self._compare(video)

    async def _compare(self, video: Path) -> None:
        if (reference := self.reference) is None:
            return
        version = reference.approved or reference.version()
        given = self.document.root, reference.id, version, video, self._tolerance.value(), remembered_name()
        work = partial(compare_and_keep, *given)
        self._running = self.bench.captures.run(f"Comparing {video.name}", work, quiet=True)
        self._problem.setText("")
        self._show()
        outcome = await self._running
        self._problem.setText(str(outcome.error or ""))
        await self._watch.read_records()
        if outcome.ok:
            self._references.setCurrentIndex(self._references.findData(reference.id))
        self._show(newest=outcome.ok)

    def _cancel(self) -> None:
        if job := self.bench.captures.job_of(self._running):
            job.cancel()

    async def _show_pair(self, due_ms: float = 0) -> None:
        from ui.record.compare.viewer import BuildViewer

        reference, shown = self.reference, self._shown
        if not (reference and shown):
            return
        if (video := await asyncio.to_thread(remembered_place, shown.result)) is None:
            if (video := await file_to_open(self, f"Where is {shown.result.video}?", _VIDEOS)) is None:
                return
            await asyncio.to_thread(require_same, shown.result, video)
            remember_place(shown.result, video)
        if not (self.viewer and self.viewer.compared == shown.result):
            self._close_viewer()
            version = reference.version(shown.version)
            self.viewer = BuildViewer(
                self, self.bench.tasks, self.document.root, reference.id, version, shown.result
            )
            self.viewer.finished.connect(lambda: setattr(self, "viewer", None))
        self.bench.transport.pause()
        self.viewer.play_from(video, from_ms(due_ms))
        self.viewer.show()
        self.viewer.raise_()

    def _close_viewer(self) -> None:
        if self.viewer:
            self.viewer.reject()

    def _leave_project(self) -> None:
        self._problem.setText("")
        self._close_viewer()


def _fill(box: Chooser, items: list[tuple[str, str]], chosen: object) -> None:
    """An open list is left alone unless it has changed."""
    if items != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
        box.clear()
        for title, value in items:
            box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))
