"""The Real Game dock: the build, the next spin, the balance, faults and the game's calls."""

import asyncio
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLabel, QProgressBar, QToolButton, QWidget

from studio.base.files import write_text
from studio.game_server import faults
from studio.game_server.amounts import UNIT, shown
from ui.dialogs import answer, path_to_save
from ui.game.answer_delay import AnswerDelayBox
from ui.panels.rounds.file_dialog import rounds_file
from ui.record.real_game.call_list import CallList
from ui.record.real_game.real_game import RealGame
from ui.style.theme import icon
from ui.widgets.chooser import Chooser
from ui.widgets.forms import heading
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import button, row, stack, text, tool_button
from ui.workbench import Workbench

_ABOUT = "Play the chosen round in your game's own build, with Winstage as its Stake Engine server."
_ONLY_BOOKS = (
    f"{_ABOUT}\n\nThe card game has no Stake Engine books, so there is nothing to play. "
    "Open your slot's project, or File ▸ Open Sample ▸ Slot."
)
_NO_CALLS = "What the game asks of the server is listed here, once it is running."


class RealGamePanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.game = game = RealGame(self, bench)
        self.calls = CallList()
        self._no_calls, self._only_books = text(_NO_CALLS, "hint"), text(_ONLY_BOOKS, "hint")
        parts = (*self._build_part(), *self._spin_part(), *self._fault_part(), self._calls_heading())
        column = stack(body := QWidget(), *parts, self._no_calls, spacing=4)
        column.setContentsMargins(10, 6, 10, 4)
        whole = stack(holder := QWidget(), body, margin=0, spacing=0)
        whole.addWidget(self.calls, 1)
        self._area = area = self.add_scroll_area()
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(holder)
        self._only_books.setContentsMargins(10, 10, 10, 10)
        self._only_books.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.column.addWidget(self._only_books, 1)
        game.changed.connect(self.refresh_if_seen)
        game.called.connect(self.calls.log.add)
        game.listening.connect(self._open_game)
        self.document.opened.connect(self.calls.log.clear)

    def _tool(self, name: str, picture: str, tip: str = "") -> QToolButton:
        made = QToolButton(icon=icon(picture), accessibleName=name, toolTip=tip or name)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def _build_part(self) -> list[QWidget]:
        tasks = self.bench.tasks
        self._about, self.build_name, self.problem = text(_ABOUT, "hint"), text(), text("", "error")
        choose = self._tool("Choose the build", "mdi6.folder-open-outline", "Choose the game's built folder")
        choose.clicked.connect(lambda: tasks.start(self._choose_build()))
        self._start = button(tasks, "Play in the Real Game", self._play, "primary")
        self._open = button(tasks, "Open Again", self._open_game, tip="Open the game in the browser again")
        copy = self._tool("Copy the game's link", "mdi6.link-variant", "Copy the link, for another browser")
        copy.clicked.connect(lambda: self._copy(self.game.link, "The game's link"))
        self._running = row(self._open, copy, None, button(tasks, "Stop", self.game.stop))
        self._state = text("", "reading")
        return [
            self._about,
            row(self.build_name, choose),
            self._start,
            self._running,
            self._state,
            self.problem,
        ]

    def _spin_part(self) -> list[QWidget]:
        tasks, game = self.bench.tasks, self.game
        self.next_spin, self.why_none, self.active = text("", "strong"), text("", "warning"), text("", "hint")
        self._replay = row(
            button(tasks, "Open Its Replay", lambda: self._browse(game.replay_link), "link"),
            button(tasks, "Copy the Link", lambda: self._copy(game.replay_link, "The replay link"), "link"),
            None,
        )
        self._find = button(tasks, "Find Its Book…", self._find_book, tip="If it was made from one")
        self._progress = QProgressBar(textVisible=False, maximumHeight=8, accessibleName="Books searched")
        cancel = tool_button("Cancel the search", game.next_spin.searches.cancel, text="Cancel")
        self._searching = row(self._progress, cancel)
        self.balance = _BalanceField("The game's balance", 0, 10**9, decimals=2)
        self.balance.setToolTip("The game learns of a change at its next call")
        self.balance.edited.connect(lambda value: game.set_balance(round(value * UNIT)))
        self.balance.refused.connect(self.document.refused)
        reset = self._tool("Reset the balance", "mdi6.restore", "The starting balance, and no active round")
        reset.clicked.connect(game.reset)
        money = row(QLabel("Balance"), self.balance, reset)
        return [
            heading("Next spin"),
            self.next_spin,
            self._replay,
            self.why_none,
            self._find,
            self._searching,
            money,
            self.active,
        ]

    def _fault_part(self) -> list[QWidget]:
        self._call, self._fault = Chooser("The call that fails"), Chooser("How it fails")
        for call in faults.CALLS:
            self._call.addItem(f"On the next {call}", call)
        self._call.setCurrentIndex(self._call.findData(faults.PLAY))
        for fault, title in {"": "No fault", **faults.FAULTS}.items():
            self._fault.addItem(title, fault)
        self._fault.setToolTip("It happens once. A lost answer is charged; a lost request is not.")
        for box in (self._call, self._fault):
            box.activated.connect(self._plan_fault)
        delay = AnswerDelayBox(self.bench.programme, "The real game's answer delay")
        return [heading("Faults"), delay, self._fault, self._call]

    def _calls_heading(self) -> QWidget:
        self._save = self._tool("Save the calls", "mdi6.content-save-outline")
        self._save.clicked.connect(lambda: self.bench.tasks.start(self._save_calls()))
        self._clear = self._tool("Clear the calls", "mdi6.delete-outline")
        self._clear.clicked.connect(self.calls.log.clear)
        self.calls.log.modelReset.connect(self.refresh_if_seen)
        (title := heading("Calls")).setStyleSheet("padding-top: 0")
        return row(title, None, self._save, self._clear)

    def refresh(self) -> None:
        game = self.game
        self._only_books.setVisible(is_cards := self.document.project.settings.bets_in_stages)
        self._area.setVisible(not is_cards)
        self._no_calls.setVisible(not self.calls.log.calls)
        self._about.setVisible(game.build is None)
        self.build_name.setText("/".join(game.build.parts[1:][-2:]) if game.build else "No build is chosen")
        self.build_name.setToolTip(f"<p>{escape(str(game.build))}</p>" if game.build else "")
        self._start.setVisible(not game.is_on)
        self._running.setVisible(game.is_on)
        self._running.setEnabled(bool(game.host))
        _say(self._state, f"Serving at {game.host}" if game.host else "")
        _say(self.problem, game.problem)
        self._show_next_spin()
        self.balance.set_value(game.api.wallet.balance / UNIT)
        bet = game.api.wallet.active
        _say(self.active, f"{shown(bet.payout)} is due at the round's end." if bet else "")
        if not game.plan.planned:
            self._fault.setCurrentIndex(0)
        for each in (self._save, self._clear):
            each.setEnabled(bool(self.calls.log.calls))

    def _show_next_spin(self) -> None:
        spin = self.game.next_spin
        supply, part_done = spin.supply, spin.searches.part_done
        if book := supply.next:
            turn = f" ({supply.turn + 1} of {len(supply.books)})" if len(supply.books) > 1 else ""
            self.next_spin.setText(f"{book.title}, pays {book.multiple:,.10g}×{turn}")
        else:
            self.next_spin.setText(spin.title if part_done is None else f"{spin.title}: finding its book…")
        self.next_spin.setVisible(not supply.why_none)
        self._replay.setVisible(bool(self.game.replay_link))
        _say(self.why_none, supply.why_none)
        self._find.setVisible(spin.is_missing)
        self._searching.setVisible(part_done is not None)
        self._progress.setValue(round(100 * (part_done or 0)))

    async def _play(self) -> None:
        if not self.game.build:
            await self._choose_build()
        if self.game.build:
            self.game.start()

    async def _choose_build(self) -> None:
        dialog = QFileDialog(self.window(), "Choose the game's built folder, which holds its index.html")
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        if self.game.build:
            dialog.setDirectory(str(self.game.build.parent))
        if await answer(dialog):
            self.game.choose_build(Path(dialog.selectedFiles()[0]))

    async def _find_book(self) -> None:
        if path := await rounds_file(self.window(), "Choose the books that this round came from"):
            self.game.next_spin.look_in(path)

    async def _save_calls(self) -> None:
        suggestion = Path.home() / "calls.jsonl"
        if path := await path_to_save(self.window(), "Save the calls", suggestion, "JSON lines (*.jsonl)"):
            calls = list(self.calls.log.calls)
            await asyncio.to_thread(
                lambda: write_text(path, "".join(f"{each.json_line()}\n" for each in calls))
            )
            self.bench.notice.emit(f"Saved the calls as {path.name}.")

    def _plan_fault(self) -> None:
        self.game.plan_fault(self._call.currentData(), self._fault.currentData())

    def _open_game(self) -> None:
        self._browse(self.game.link)

    def _browse(self, link: str) -> None:
        if not QDesktopServices.openUrl(QUrl(link)):
            self._copy(link, "No browser could be opened. The link")

    def _copy(self, link: str, name: str) -> None:
        QGuiApplication.clipboard().setText(link)
        self.bench.notice.emit(f"{name} is on the clipboard.")


class _BalanceField(NumberField):
    def _written(self, value: float) -> str:
        return shown(round(value * UNIT)).replace(",", "")


def _say(label: QLabel, words: str) -> None:
    label.setText(words)
    label.setVisible(bool(words))
