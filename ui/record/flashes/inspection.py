"""The dock's latest look for flashing, and which of its findings belong on the stage now."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.base.plurals import counted
from studio.checks.finding import Moment
from studio.flashes.scenarios import Playing
from studio.flashes.standards import TITLES, Standard
from ui.background.job_queue import Outcome, QueuedJob
from ui.background.job_worker import Work
from ui.panels.problems.go_to_cause import show_moment
from ui.record.flashes.jobs import Report, Sighting, in_project, in_round, in_video
from ui.workbench import Workbench

_MOST_LEFT_OUT = 3


class Inspection(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.report: Report | None = None
        self.failure = ""
        self._bench = bench
        self._outcome: asyncio.Future[Outcome[Report]] | None = None
        self._standard: Standard = "wcag"
        self._of_project: object = None
        """The project's state that the report is of. None for a video."""
        self._of_round: object = None
        bench.captures.changed.connect(self.changed)
        bench.transport.timeline_changed.connect(self._mark)
        bench.document.changed.connect(self._mark)
        bench.document.opened.connect(self.forget)

    @property
    def job(self) -> QueuedJob | None:
        return self._bench.captures.job_of(self._outcome)

    @property
    def is_stale(self) -> bool:
        return bool(self.report and self._of_project and self._of_project != self._project_now())

    @property
    def summary(self) -> str:
        if not (report := self.report):
            return ""
        title = TITLES[self._standard]
        words = f"No flashing found beyond the limits of {title} in {report.subject}."
        if report.sightings:
            places = counted(len(report.sightings), "place")
            words = f"Flashing beyond the limits of {title} in {report.subject}: {places}."
        if left_out := report.left_out:
            more = f"; and {len(left_out) - _MOST_LEFT_OUT} more" if left_out[_MOST_LEFT_OUT:] else ""
            words += f" But {'; '.join(left_out[:_MOST_LEFT_OUT])}{more}."
        return words

    def of_round(self, standard: Standard) -> None:
        bench, timeline = self._bench, self._bench.transport.timeline
        clip = timeline.take.clip
        title = clip.name if clip else bench.programme.scenario or "the rounds played by hand"
        work = partial(in_round, bench.document.root, timeline.project, timeline.take, title, standard)
        self._start(work, standard, self._project_now(), self._round_now())

    def of_project(self, standard: Standard) -> None:
        document = self._bench.document
        self._start(
            partial(in_project, document.root, document.project, standard), standard, self._project_now()
        )

    def of_video(self, path: Path, standard: Standard) -> None:
        self._start(partial(in_video, path, standard), standard)

    def cancel(self) -> None:
        if outcome := self._outcome:
            outcome.cancel()

    def forget(self) -> None:
        self.cancel()
        self.report, self.failure, self._outcome = None, "", None
        self._bench.stage.show_flash_still(None)
        self._mark()

    def go_to(self, sighting: Sighting) -> None:
        """Always paused. What cannot be played on the stage is shown there as a still."""
        bench, hazard = self._bench, sighting.hazard
        bench.transport.pause()
        if sighting.playing and not self.is_stale:
            name, orientation, fast = sighting.playing
            bench.programme.play_scenario(name)  # Rounds played by hand can still be saved.
            show_moment(bench, Moment(name, hazard.start, orientation, fast))
        if hazard in bench.stage.flashes:
            bench.stage.show_flash_still(None)
            bench.programme.look_at(hazard.start)
        else:
            bench.stage.show_flash_still((sighting.place, hazard))

    def _start(
        self, work: Work[Report], standard: Standard, of_project: object = None, of_round: object = None
    ) -> None:
        self.forget()
        self._standard, self._of_project, self._of_round = standard, of_project, of_round
        self._outcome = self._bench.captures.run("Looking for flashes", work, quiet=True)
        self._outcome.add_done_callback(self._finish)
        self.changed.emit()

    def _finish(self, outcome: "asyncio.Future[Outcome[Report]]") -> None:
        if outcome is self._outcome:
            self._outcome = None
            if not outcome.cancelled():
                self.report, self.failure = outcome.result().result, str(outcome.result().error or "")
            self._mark()

    def _mark(self) -> None:
        sightings = self.report.sightings if self.report and not self.is_stale else []
        if not (sightings and self._of_round and self._of_round == self._round_now()):
            playing = self._playing_now()
            sightings = [each for each in sightings if playing and each.playing == playing]
        self._bench.stage.mark_flashes(tuple(each.hazard for each in sightings))
        self.changed.emit()

    def _project_now(self) -> object:
        return self._bench.document.project, self._bench.document.media.revision

    def _round_now(self) -> object:
        """Play by hand only grows, so what was found in it stays true."""
        programme, take = self._bench.programme, self._bench.transport.timeline.take
        if programme.session and not take.clip:
            return programme.session, take.orientation
        return take, programme.todays_values

    def _playing_now(self) -> Playing | None:
        programme, take = self._bench.programme, self._bench.transport.timeline.take
        is_plain = not (
            programme.entries or programme.faults.answer_delay or take.clip or take.switches.no_effects
        )
        name = programme.own_scenario
        return Playing(name, take.orientation, take.switches.fast) if name and is_plain else None
