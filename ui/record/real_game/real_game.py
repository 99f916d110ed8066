"""The game's server as the window runs it. Its library loads only when it is started."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.game_server import links
from studio.game_server.amounts import UNIT, in_millionths
from studio.game_server.api import Api
from studio.game_server.build_folder import check_build
from studio.game_server.calls import Call
from studio.game_server.faults import FaultPlan, PlannedFault
from studio.game_server.project_folders import Folders, folders_of, remember
from studio.game_server.wallet import Wallet
from ui.lazy import Lazy
from ui.record.real_game.next_spin import NextSpin
from ui.workbench import Workbench

if TYPE_CHECKING:
    from studio.game_server.server import GameServer

_SERVER = Lazy("studio.game_server.server:GameServer")


class RealGame(QObject):
    changed = Signal()
    called = Signal(Call)
    listening = Signal()

    def __init__(self, parent: QObject, bench: Workbench) -> None:
        super().__init__(parent)
        self._bench, document = bench, bench.document
        folders = folders_of(self._project_key())
        self.build, self.problem = folders.build, ""
        self.plan, self.next_spin = FaultPlan(), NextSpin(self, bench, folders.books)
        self.api = Api(
            lambda: document.project.settings,
            self._new_wallet(),
            self.next_spin.supply,
            self.next_spin.find_book,
        )
        self._server: GameServer | None = None
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self.next_spin.changed.connect(self._follow_choice)
        self.next_spin.books_moved.connect(self._follow_books)
        document.opened.connect(self._follow_project)
        document.saved.connect(self._remember)  # A sample may have become a project.
        if self.next_spin.books != folders.books:
            self._follow_books()
        self._follow_choice()

    @property
    def is_on(self) -> bool:
        return self._task is not None

    @property
    def host(self) -> str:
        """Empty until it listens."""
        return self._server.host if self._server else ""

    @property
    def link(self) -> str:
        return links.game_link(self.host, self.api.settings()) if self.host else ""

    @property
    def replay_link(self) -> str:
        """Of the next spin's book, at the game's last bet."""
        book, last = self.next_spin.supply.next, self.api.wallet.last
        if not (self.host and book):
            return ""
        return links.replay_link(self.host, self.api.settings(), book, last.amount if last else UNIT)

    def choose_build(self, folder: Path) -> None:
        """It raises `InputError` for a folder that is no build. A running server follows."""
        check_build(folder)
        self.build, self.problem = folder.absolute(), ""
        if self._server:
            self._server.build = self.build
        self._remember()
        self.changed.emit()

    def set_balance(self, millionths: int) -> None:
        self.api.wallet.balance = millionths
        self.changed.emit()

    def reset(self) -> None:
        """As a new player: an active round is forgotten, unpaid."""
        self.api.wallet = self._new_wallet()
        self.changed.emit()

    def plan_fault(self, call: str, fault: str | None) -> None:
        self.plan.planned = [PlannedFault(call, fault)] if fault else []
        self.changed.emit()

    def start(self) -> None:
        self.problem, self._task = "", self._task or self._bench.tasks.start(self._run())
        self.next_spin.allow_searches(True)
        self.changed.emit()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._server = None
        self.next_spin.allow_searches(False)
        self.changed.emit()

    async def _run(self) -> None:
        async with self._turn:  # The last server may not have let go of the port yet.
            await _SERVER.load()
            server = _SERVER(self.api, self.build, self._bench.programme.faults, self.plan, self._log)
            try:
                if self.build:
                    check_build(self.build)
                await server.start()
                self._server = server
                self.changed.emit()
                self.listening.emit()
                await asyncio.Event().wait()
            except InputError as error:
                self.problem, self._task = str(error), None
                self.stop()
            finally:
                with suppress(asyncio.CancelledError):  # A closing window cancels it once more.
                    await server.stop()

    def _log(self, call: Call) -> None:
        self.called.emit(call)
        self._follow_choice()

    def _new_wallet(self) -> Wallet:
        settings = self._bench.document.project.settings
        return Wallet(in_millionths(settings.start_balance, settings.currency))

    def _project_key(self) -> str:
        """A sample is in a new scratch folder each time."""
        document = self._bench.document
        return document.project.settings.template if document.is_sample else str(document.root.resolve())

    def _remember(self) -> None:
        folders = Folders(build=self.build, books=self.next_spin.books)
        if folders != folders_of(self._project_key()):
            remember(self._project_key(), folders)

    def _follow_choice(self) -> None:
        if book := self.next_spin.supply.next:
            self.api.keep_for_replay(book)
        self.changed.emit()

    def _follow_books(self) -> None:
        self.api.forget_replays()
        self._remember()

    def _follow_project(self) -> None:
        if self.is_on:
            self._bench.notice.emit("The real game's server has stopped, since another project was opened.")
        self.stop()
        folders = folders_of(self._project_key())
        self.build, self.problem, self.plan.planned = folders.build, "", []
        self.api.forget_replays()
        self.next_spin.look_in(folders.books)
        self.reset()
