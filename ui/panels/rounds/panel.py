"""A file's rounds, to filter, sort, play and keep."""

import asyncio
from dataclasses import replace
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QListWidget,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.play.browsing.lister import Conditions
from studio.play.browsing.table import Numbers, RoundTable
from studio.play.contents import Content
from ui.panels.rounds import round_actions
from ui.panels.rounds.controls import Controls, in_a_row
from ui.panels.rounds.invitation import Invitation
from ui.panels.rounds.model import RoundsModel
from ui.panels.rounds.source import Source
from ui.panels.rounds.view import KEYS, RoundsView
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_PLAIN = Qt.TextFormat.PlainText
_INVITATIONS = {
    "slot": "Open Stake Engine books (.jsonl, .jsonl.zst or .json), the index.json of a published folder,",
    "any": "Open your game's rounds (JSON with an id, a cost and a payout), a published folder's index.json,",
    "cards": "Open Texas Hedge'Em game records (.jsonl, .jsonl.zst or .json),",
}
_MOST_FAULTS_LISTED = 1000


class RoundsPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.source: Source | None = None
        self._running: asyncio.Task[None] | None = None
        self._browser, self._empty = QWidget(visible=False), Invitation(bench, "Open Rounds", self.open)
        self.failure = self._empty.failure
        self._build_browser(QVBoxLayout(self._browser))
        self.column.addWidget(self._browser)
        self.column.addWidget(self._empty)
        self.controls.changed.connect(self._follow_controls)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._follow_controls)
        self.view.selectionModel().currentRowChanged.connect(self._describe)
        self.view.chosen.connect(self._play)
        self.document.opened.connect(self._close)
        bench.programme.changed.connect(self.refresh_if_seen)

    def _build_browser(self, column: QVBoxLayout) -> None:
        self._name = QLabel(textFormat=_PLAIN)
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._modes = QComboBox(accessibleName="Mode", toolTip="The published folder's modes")
        self._modes.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._modes.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._modes.textActivated.connect(self._switch_mode)
        another = self._empty.other_file_button("Open other rounds")
        self._progress = QProgressBar(textVisible=False, maximumHeight=8, accessibleName="Rounds read")
        self._reading = in_a_row(self._progress, tool_button("Cancel reading", self._cancel, text="Cancel"))
        self.controls = Controls(self.document)
        self.view = RoundsView(RoundsModel(lambda: self.document.project.settings.currency))
        self.faults = QListWidget(maximumHeight=64, wordWrap=True, accessibleName="Broken lines")
        self.status = QLabel(objectName="hint", textFormat=_PLAIN, wordWrap=True)
        self._save = QPushButton("Save as Scenario…", accessibleName="Save as Scenario")
        self._save.clicked.connect(self._save_current)
        self._deal = QPushButton("Play These by Hand", accessibleName="Play these by hand")
        self._deal.setToolTip(
            f"Up to {round_actions.MOST_DEALT} listed rounds in turn, from the selected one"
        )
        self._deal.clicked.connect(self._deal_by_hand)
        column.setContentsMargins(0, 4, 0, 2)
        column.setSpacing(0)
        for widget in (in_a_row(self._name, self._modes, another), self.controls, self._reading):
            column.addWidget(widget)
        column.addWidget(self.view, 1)
        for widget in (in_a_row(self.status), self.faults, in_a_row(self._save, self._deal)):
            column.addWidget(widget)

    def open(self, path: Path, mode: str | None = None) -> None:
        self._close()
        if mode is None:
            self.controls.reset(self.document.project)
            self._modes.clear()
        self.source = source = Source(path.absolute(), self._conditions(), self._on_screen)
        source.changed.connect(self._follow_source)
        self._running = self.bench.tasks.start(source.run(mode))
        self._follow_controls()

    def show_those_with(self, content: Content, path: Path, mode: str | None) -> None:
        source = self.source
        is_open = (
            source and source.file and source.path == path.absolute() and source.file.mode == (mode or "")
        )
        self.controls.reset(self.document.project)
        if not is_open:
            self._modes.clear()
            self.open(path, mode)
        self.controls.choose(content)
        self._follow_controls()

    def refresh(self) -> None:
        if source := self.source:
            source.measure_under(self._conditions())
            if source.file and source.file.bet != self.document.project.settings.currency.unit:
                self.open(source.path, source.file.mode or None)
        self._describe()

    def _close(self) -> None:
        if self.source and self._running:
            self.source.blockSignals(True)
            self._running.cancel()
        self.source = None
        self.faults.clear()
        self.view.arrange(RoundTable(), self.controls.query())

    def _conditions(self) -> Conditions:
        programme, project = self.bench.programme, replace(self.document.project, scenarios={})
        return Conditions(project, programme.switches, programme.orientation, self.controls.wager())

    def _on_screen(self) -> Numbers | None:
        return self.view.on_screen() if self.in_view else None

    def _follow_controls(self) -> None:
        if source := self.source:
            is_cards = self.document.project.settings.bets_in_stages
            source.table.wager = self.controls.wager() if is_cards else None
            self.view.arrange(source.table, self.controls.query())
            self.view.scrollToTop()
            self.refresh()

    def _follow_source(self, has_more: bool) -> None:
        if source := self.source:
            query = self.controls.query()
            # Rows that moved as their lengths came in would slip from under a click.
            by_length = self.view.sorted_query(query).sort_by == "length"
            if has_more or (not self.view.underMouse() if by_length else query.content):
                self.view.arrange(source.table, query)
            new = islice(source.table.faults.items(), self.faults.count(), _MOST_FAULTS_LISTED)
            self.faults.addItems([f"{place}: {cause}" for place, cause in new])
            if source.file and not self._modes.count():
                self._modes.addItems(source.file.modes)
                self._modes.setCurrentText(source.file.mode)
            self._describe()

    def _describe(self) -> None:
        source = self.source
        failure = source.failure if source else ""
        browsing = bool(source and (len(source.table) or self._modes.count() or not failure))
        self._browser.setVisible(browsing)
        self._empty.setVisible(not browsing)
        self.failure.setText(failure)
        project = self.document.project
        invitation = _INVITATIONS[
            "cards" if project.settings.bets_in_stages else "slot" if project.reels else "any"
        ]
        self._empty.about.setText(
            f"{invitation} or Winstage's own rounds. You can drop them on the window too."
        )
        if not source:
            return
        self.controls.offer(source.table.events, self.controls.query().content)
        self._name.setText(source.path.parent.name if source.path.name == "index.json" else source.path.name)
        self._modes.setVisible(self._modes.count() > 0)
        self._reading.setVisible(source.reading)
        self._progress.setValue(round(100 * source.part_read))
        self.faults.setVisible(self.faults.count() > 0)
        self.status.setText(failure or "; ".join(self.controls.mistakes.values()) or self._count(source))
        self._save.setEnabled(self.view.currentIndex().isValid())
        self._deal.setEnabled(len(self.view.rounds.shown) > 0)
        self.view.viewport().update()

    def _count(self, source: Source) -> str:
        total, shown, broken = len(source.table), len(self.view.rounds.shown), len(source.table.faults)
        parts = [(f"{shown:,} of " if shown < total else "") + counted(total, "round")]
        if not source.all_read:
            parts[0] += " so far" if source.reading else ", read before you cancelled"
        if total and not source.reading and not source.table.measured.all():
            content = self.controls.query().content
            done = "searched so far" if content and content[0] != "event" else "of lengths measured"
            parts.append(f"{int(source.table.measured.mean() * 100)}% {done}")
        return " · ".join([*parts, f"{broken:,} broken:"] if broken else parts)

    def _switch_mode(self, mode: str) -> None:
        if self.source:
            self.open(self.source.path, mode)

    def _cancel(self) -> None:
        if self.source:
            self.source.stop_reading()

    def _play(self) -> None:
        if self.source and self.view.current is not None:
            try:
                round_actions.play(self.bench, self.source, self.view.current)
            except InputError as error:
                self.document.refused.emit(str(error))

    def _save_current(self) -> None:
        if self.source and self.view.current is not None:
            self.bench.tasks.start(
                round_actions.save_as_scenario(self, self.bench, self.source, self.view.current)
            )

    def _deal_by_hand(self) -> None:
        if self.source:
            numbers = self.view.rounds.shown[max(self.view.currentIndex().row(), 0) :]
            self.bench.tasks.start(round_actions.deal_by_hand(self.bench, self.source, numbers))
