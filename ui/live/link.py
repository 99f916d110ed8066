"""The live link's switch and its state. The server and its library load only when it is turned on."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from ui.background.conversation import Conversation
from ui.background.mirror import Mirror
from ui.lazy import Lazy
from ui.live.address import Address
from ui.live.show_worker import Answer, work
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.live.server import Server

_SERVER = Lazy("ui.live.server:Server")
_STOPPED = "The live link stopped unexpectedly. Turn it on again."
_REST_S = 0.02
"""Between one show and the next, so that a drag leaves the window most of the machine."""


class LiveLink(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.is_on = False
        self.warning = ""
        """Why the line is not the usual one, or why the link has stopped."""
        self._bench = bench
        self._server: Server | None = None
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._outdated = asyncio.Event()
        self._unwritten = ""
        bench.document.changed.connect(self._outdated.set)
        bench.document.opened.connect(self._leave_project)

    @property
    def address(self) -> Address | None:
        """None until it listens."""
        return self._server.address if self._server else None

    @property
    def games(self) -> int:
        return len(self._server.games) if self._server else 0

    @property
    def problem(self) -> str:
        """Why a game does not show what the studio does."""
        refusals = filter(None, self._server.games.values() if self._server else ())
        return self._unwritten or next((f"A game could not take the edit: {each}" for each in refusals), "")

    def turn_on(self, new_token: bool = False) -> None:
        self.turn_off()
        self.is_on = True
        self._task = self._bench.tasks.start(self._run(new_token))
        self.changed.emit()

    def turn_off(self) -> None:
        if self._task:
            self._task.cancel()
        self.is_on, self.warning, self._unwritten, self._server, self._task = False, "", "", None, None
        self.changed.emit()

    def _leave_project(self) -> None:
        """A game would lose its own clips to another project's."""
        if self.is_on:
            self.turn_off()
            self._bench.notice.emit("The live link is off, since another project was opened.")

    async def _run(self, new_token: bool) -> None:
        async with self._turn:  # The last server may not have let go of the port yet.
            await _SERVER.load()
            kept = Address.kept()
            server: Server = _SERVER(Address.new() if new_token or not kept else kept, self.changed.emit)
            async with Conversation(work, InputError(_STOPPED)) as worker:
                try:
                    await server.start()
                    self._server, self.warning = server, _settle(server.address, None if new_token else kept)
                    self.changed.emit()
                    await self._follow(server, worker)
                except InputError as error:
                    self._task = None
                    self.turn_off()
                    self.warning = str(error)
                    self._bench.notice.emit(self.warning)
                    self.changed.emit()
                finally:
                    with suppress(asyncio.CancelledError):  # A closing window cancels it once more.
                        await server.stop()

    async def _follow(self, server: "Server", worker: Conversation) -> None:
        document, mirror, files = self._bench.document, Mirror(), dict[str, bytes]()
        while True:
            self._outdated.clear()
            question = document.root, document.media.revision, mirror.update_for(document.project)
            answer: Answer = await worker.ask(question)
            if any(each is not None for each in answer.files.values()):
                files = {name: files[name] if new is None else new for name, new in answer.files.items()}
                server.publish(files)
            if answer.problem != self._unwritten:
                self._unwritten = answer.problem
                self.changed.emit()
            await asyncio.sleep(_REST_S)
            await self._outdated.wait()


def _settle(address: Address, kept: Address | None) -> str:
    """Keep a new address for the next time. It gives a warning if the line will not last."""
    if kept:
        taken = f"Another window or program has port {kept.port}, so this line differs from your usual one."
        return "" if address == kept else taken
    try:
        address.keep()
    except InputError as error:
        return f"The line will be different next time: {error}"
    return ""
