"""The Audit dock: plays every round of a file unseen, and shows what it found."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QProgressBar, QStackedWidget, QTabBar, QWidget

from studio.audit import words
from studio.audit.report import KeptRound, Report
from studio.audit.terms import Terms
from studio.base.errors import InputError
from studio.base.time import SECOND
from studio.flow.trace import round_phases
from studio.play.contents import Content
from studio.play.own_rounds import find_pool
from studio.project.market import Market
from studio.project.market_library import markets_of
from studio.rounds.stake.published import INDEX, is_published, read_modes
from ui.panels.rounds.controls import in_a_row
from ui.panels.rounds.invitation import Invitation
from ui.panels.rounds.panel import RoundsPanel
from ui.record.audit.auditor import Auditor
from ui.record.audit.findings import FindingsPage
from ui.record.audit.picks import PicksPage
from ui.record.audit.plots import PlotsPage
from ui.widgets.panel import Panel
from ui.widgets.pieces import button, stack, text
from ui.workbench import Workbench

_INVITATION = (
    "An audit plays every round of a file, unseen. It finds those that break a market's rules, "
    "plots how often each thing is seen, and picks the few that are worth watching."
)
_STALE = "That was before the latest changes. Audit again to see them."


class AuditPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.auditor = Auditor(bench.tasks)
        self.path: Path | None = None
        self._shown: Report | None = None
        self._offered: tuple[Market | None, dict[str, Market]] | None = None
        """The project's market, and all that can be chosen."""
        self.column.setContentsMargins(0, 4, 0, 0)
        self._invitation = Invitation(bench, "Choose Rounds", self.open)
        self._invitation.about.setText(_INVITATION)
        self._build_controls()
        self._build_results()
        self.column.addWidget(self._invitation, 1)
        self.auditor.changed.connect(self._describe)
        self.document.opened.connect(self._forget)
        bench.programme.changed.connect(self.refresh_if_seen)

    def _build_controls(self) -> None:
        self._name = text(style="strong")
        another = self._invitation.other_file_button("Audit other rounds")
        self._modes, self._markets = (
            QComboBox(accessibleName=name) for name in ("Audited mode", "Market to audit against")
        )
        for box in (self._modes, self._markets):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(self._describe)
        self._start = button(self.bench.tasks, "Audit", self.start, "primary")
        self._cancel = button(self.bench.tasks, "Cancel", self.auditor.cancel)
        self._cancel.setAccessibleName("Cancel the audit")
        choices = in_a_row(self._modes, self._markets, self._start, self._cancel)
        for box in (self._modes, self._markets):
            choices.layout().setStretchFactor(box, 1)  # type: ignore[union-attr]
        self._progress = QProgressBar(textVisible=False, maximumHeight=6, accessibleName="Rounds audited")
        self.status, self.stale, self.failure = text(style="hint"), text(_STALE, "stale"), text(style="error")
        stack(said := QWidget(), self._progress, self.status, self.stale, self.failure, margin=6, spacing=3)
        self._controls = QWidget()
        stack(self._controls, in_a_row(self._name, another), choices, said, margin=0, spacing=0)
        self.column.addWidget(self._controls)

    def _build_results(self) -> None:
        self.findings, self.plots, self.picks = FindingsPage(), PlotsPage(), PicksPage(self.bench)
        self._tabs, pages = QTabBar(accessibleName="Audit page", drawBase=False), QStackedWidget()
        for title, page in (("Findings", self.findings), ("Plots", self.plots), ("Picks", self.picks)):
            self._tabs.addTab(title)
            pages.addWidget(page)
            page.play_wanted.connect(self._play)
        self._tabs.currentChanged.connect(pages.setCurrentIndex)
        self.plots.list_wanted.connect(self._list)
        self._results = QWidget()
        stack(self._results, self._tabs, pages, margin=0, spacing=0)
        self.column.addWidget(self._results, 1)

    def refresh(self) -> None:
        project = self.document.project
        if (offered := (project.settings.market, markets_of(project))) != self._offered:
            self._offered = own, markets = offered
            self._markets.clear()
            self._markets.addItem("No market")
            for name, market in markets.items():
                self._markets.addItem(market.title, name)
            self._markets.setCurrentIndex(self._markets.findData(own.name) if own else 0)
        if self.path is None and (path := self._rounds_at_hand()):
            self._use(path)
        self._describe()

    def open(self, path: Path) -> None:
        self.auditor.forget()
        self._use(path.absolute())
        self.refresh()
        self.start()

    def start(self) -> None:
        if self.path:
            self.auditor.start(self.path, self._terms(), self._modes.currentData())

    def _rounds_at_hand(self) -> Path | None:
        """Those in the round browser, or else the project's own."""
        browsed = (each.source.path for each in self.window().findChildren(RoundsPanel) if each.source)
        pool = find_pool(self.document.root, lambda: self.document.project.settings)
        return next(browsed, pool.path if pool else None)

    def _use(self, path: Path) -> None:
        self.path = path
        self._name.setText(path.parent.name if path.name == INDEX else path.name)
        self._modes.clear()
        self._modes.addItem("All modes")
        with suppress(InputError):  # The audit says what is wrong.
            for name in read_modes(path) if is_published(path) else ():
                self._modes.addItem(name, name)

    def _terms(self) -> Terms:
        project, programme = replace(self.document.project, scenarios={}), self.bench.programme
        market = markets_of(project).get(self._markets.currentData())
        return Terms(project, market, programme.switches.fast, programme.orientation, root=self.document.root)

    def _forget(self) -> None:
        self.path = self._offered = None
        self.auditor.forget()

    def _describe(self) -> None:
        auditor, report = self.auditor, self.auditor.report
        if report and report is not self._shown:
            for page in (self.findings, self.plots, self.picks):
                page.show_report(report)
            self._tabs.setTabText(0, f"Findings ({len(report.findings)})")
            self._tabs.setTabText(2, f"Picks ({len(report.picks)})")
        self._shown = report
        if auditor.running:
            self.status.setText(f"Audited {auditor.done:,} rounds so far…" if auditor.done else "Starting…")
            self._progress.setValue(100 * auditor.done // auditor.total if auditor.total else 0)
        else:
            self.status.setText(words.summary(report) if report else "")
        self.failure.setText(auditor.failure)
        asked = None if auditor.running or not report else (self._terms(), self._modes.currentData())
        shown: dict[QWidget, object] = {
            self._controls: self.path,
            self._modes: self._modes.count() > 2,
            self._start: not auditor.running,
            self._cancel: auditor.running,
            self._progress: auditor.running,
            self.status: self.status.text(),
            self.stale: asked and report and asked != (report.terms, auditor.mode),
            self.failure: auditor.failure,
            self._results: report,
            self._invitation: not report,
            **dict.fromkeys(self._invitation.buttons, not self.path),
        }
        for widget, is_shown in shown.items():
            widget.setVisible(bool(is_shown))

    def _play(self, kept: KeptRound, phase: str) -> None:
        """From a moment before that phase, which may come minutes into the round."""
        if report := self.auditor.report:
            try:
                self.bench.programme.play_round(f"{kept.title} (from an audit)", report.scenario(kept))
            except InputError as error:
                self.document.refused.emit(str(error))
                return
            timeline = self.bench.transport.timeline
            for found in islice((each for each in round_phases(timeline) if each.name == phase), 1):
                self.bench.transport.seek(max(found.start - SECOND, timeline.wagers[0]))

    def _list(self, content: Content, mode: str) -> None:
        if report := self.auditor.report:
            self.bench.panel_wanted.emit("Rounds")
            (browser,) = self.window().findChildren(RoundsPanel)
            browser.show_those_with(content, report.path, mode or None)
