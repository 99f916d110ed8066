"""The few rounds to look at, and keeping them all."""

import asyncio
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from studio.audit import words
from studio.audit.pick_outputs import adding, capture_jobs, new_scenarios
from studio.audit.report import Report
from studio.base.plurals import counted
from ui.capture.suggested_paths import suggested_path
from ui.dialogs import folder_to_use
from ui.panels.rounds.controls import in_a_row
from ui.record.audit.tiles import Tiles
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench

_ABOUT = "Between them, these show every tier, feature, phase and event that any round does."


class PicksPage(QWidget):
    play_wanted: "Signal[Any]" = Signal(object, str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._report: Report | None = None
        self.cards = Tiles()
        self._buttons = in_a_row(
            button(bench.tasks, "Make Scenarios", self._make_scenarios, tip="Add them all to the project"),
            button(bench.tasks, "Capture All…", self._capture, tip="A video of each, in a folder"),
        )
        stack(self, self.cards, self._buttons, margin=0, spacing=2).setContentsMargins(0, 0, 0, 4)
        self.cards.clicked.connect(self._play)

    def show_report(self, report: Report) -> None:
        self._report, cards = report, []
        for pick in report.picks:
            length = QLabel(words.length_words(pick.length_ms), objectName="hint")
            cards.append((pick.round.title, [row(text(pick.round.title, "strong"), length), text(pick.why)]))
        self.cards.show_cards(cards, [text(_ABOUT if cards else "No round plays.", "hint")])
        self._buttons.setEnabled(bool(cards))

    def _play(self, number: int) -> None:
        if self._report:
            self.play_wanted.emit(self._report.picks[number].round, "")

    async def _make_scenarios(self) -> None:
        document, root = self._bench.document, self._bench.document.root
        if not (report := self._report):
            return
        added = await asyncio.to_thread(new_scenarios, report, project := document.project)
        if document.root != root or document.project.scenarios.keys() != project.scenarios.keys():
            return  # A second click has made them already.
        if not added:
            self._bench.notice.emit("They are all in the Scenario list already.")
        elif document.edit("Make scenarios of an audit's picks", adding(added, document.project)):
            self._bench.notice.emit(f"Added {counted(len(added), 'scenario')}. Undo removes them.")

    async def _capture(self) -> None:
        bench, report = self._bench, self._report
        start = suggested_path(bench, "").parent
        if not (report and (folder := await folder_to_use(self, "A folder for the videos", start))):
            return
        jobs = await asyncio.to_thread(
            capture_jobs, report, bench.document.root, bench.document.project, folder
        )
        made = 0
        for number, job in enumerate(jobs, 1):
            # One at a time, so that one Cancel stops them all.
            if not (await bench.captures.add(job, f"Capturing pick {number} of {len(jobs)}")).ok:
                break
            made = number
        bench.notice.emit(f"Captured {made} of {counted(len(jobs), 'pick')}, in {folder}.")
