"""The findings, and below them the rounds of the chosen one."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from studio.audit import words
from studio.audit.report import Case, Report
from studio.base.terminal import printable
from ui.record.audit.tiles import Tiles
from ui.widgets.pieces import stack, text

_NOTHING_FOUND = "Every round plays, and the flow presents all of it."
_NO_MARKET = "Choose a market above to look for what breaks its rules."
_OWN_READING = "Check a profile against the regulator's own text. This is no legal advice."


class FindingsPage(QWidget):
    play_wanted: "Signal[Any]" = Signal(object, str)
    """A round, and the name of a phase to start at, if any."""

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self._cases: list[Case] = []
        self.cards = Tiles()
        self._heading = text(style="heading")
        self._heading.setContentsMargins(6, 0, 6, 2)
        self.rounds = QListWidget(accessibleName="Rounds with this finding", maximumHeight=124, wordWrap=True)
        self.rounds.setSpacing(2)
        self.rounds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        stack(self, self.cards, self._heading, self.rounds, margin=0, spacing=0).setStretch(0, 1)
        self.cards.clicked.connect(self._choose)
        for signal in (self.rounds.itemClicked, self.rounds.itemActivated):
            signal.connect(lambda item: self._play(self._cases[self.rounds.row(item)]))

    def show_report(self, report: Report) -> None:
        self._report, market = report, report.terms.market
        cards = [
            (
                f"{each.rule} {each.mode}".strip(),
                [
                    text(words.rule_title(each.rule), "warning"),
                    text(each.message),
                    text(words.extent(each, report.terms.project), "hint"),
                ],
            )
            for each in report.findings
        ]
        remarks = [*report.notes, _OWN_READING if market else _NO_MARKET]
        first = (
            [] if cards else [text(_NOTHING_FOUND + " None breaks a rule of this profile." * bool(market))]
        )
        self.cards.show_cards(cards, [*first, *(text(each, "hint") for each in remarks)])
        self._list([], 0)

    def _choose(self, number: int) -> None:
        if report := self._report:
            finding = report.findings[number]
            self._list(finding.cases, finding.count)
            self.cards.ensureWidgetVisible(self.cards.tiles[number], 0, 6)
            if case := report.case_of(finding):
                self._play(case)

    def _play(self, case: Case) -> None:
        self.play_wanted.emit(case.round, case.phase)

    def _list(self, cases: list[Case], count: int) -> None:
        self._cases = cases
        self.rounds.clear()
        self.rounds.addItems([printable(words.case_words(each)) for each in cases])
        self.rounds.setCurrentRow(0)
        self._heading.setText("ITS ROUNDS" if count == len(cases) else f"ITS FIRST {len(cases):,} ROUNDS")
        for widget in (self._heading, self.rounds):
            widget.setVisible(bool(cases))
        if layout := self.layout():
            layout.activate()
