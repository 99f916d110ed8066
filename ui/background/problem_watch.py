"""The open project's findings, kept up to date by a worker process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.checks.finding import Finding
from studio.project.project import Project
from ui.background.conversation import Conversation
from ui.background.mirror import Mirror
from ui.background.problem_worker import work
from ui.document import Document
from ui.tasks import wait_at_most

if TYPE_CHECKING:
    from studio.checks.checklist import ChecklistItem

_LAUNCH_S = 3
_SETTLE_S = 0.3
_REST_S = 8.0
"""Looking for flashing takes seconds, so it waits until there has been no edit for this long."""
_POLL_S = 2
"""References change on disk, with no edit to tell of it."""


class ProblemWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document, is_playing: Callable[[], bool]) -> None:
        super().__init__()
        self.findings: list[Finding] = []
        self.checklist: list[ChecklistItem] = []
        """Empty until the first check of this project is done."""
        self.failed = False
        """The worker has stopped. The next edit starts another."""
        self._document, self._is_playing = document, is_playing
        self._checked: Project | None = None
        self._openings, self._was_playing = 0, False
        self._edited, self._wanted = asyncio.Event(), asyncio.Event()
        document.changed.connect(self._edited.set)
        document.opened.connect(self._forget)

    @property
    def current(self) -> bool:
        """Whether the findings, and so their fixes, are for the project as it is now."""
        return self._checked is self._document.project

    def follow_playing(self) -> None:
        """The worker draws only while nothing plays, so it must hear of a change in that."""
        if self._is_playing() != self._was_playing:
            self._edited.set()

    def hurry(self) -> None:
        """Someone is looking, so the first check need not wait for the launch to settle."""
        self._wanted.set()

    async def run(self) -> None:
        await wait_at_most(self._wanted, _LAUNCH_S)
        while True:
            with suppress(InputError):
                async with Conversation(partial(work, _REST_S), InputError("The checks stopped.")) as worker:
                    await self._follow(worker)
            self.failed = True
            self._forget()
            await self._edited.wait()

    async def _follow(self, worker: Conversation) -> None:
        document, mirror = self._document, Mirror()
        while True:
            self._edited.clear()
            project, opening = document.project, self._openings
            media, self._was_playing = (opening, document.media.revision), self._is_playing()
            question = document.root, media, mirror.update_for(project), self._was_playing
            answer = await worker.ask(question)
            is_news = project is not self._checked or answer != (self.findings, self.checklist)
            if is_news and opening == self._openings:
                (self.findings, self.checklist), self._checked, self.failed = answer, project, False
                self.changed.emit()
            await wait_at_most(self._edited, _POLL_S)
            while self._edited.is_set() or document.dragging:
                self._edited.clear()
                await asyncio.sleep(_SETTLE_S)

    def _forget(self) -> None:
        self.findings, self.checklist, self._checked = [], [], None
        self._openings += 1
        self.changed.emit()
