"""The project's references and which are stale, followed off the GUI thread while someone can see them."""

import asyncio
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.references.record import Reference, Version
from studio.references.store import in_flow_order, load_references, records_stamp
from ui.document import Document
from ui.tasks import Tasks, wait_at_most

if TYPE_CHECKING:
    from ui.review_state.survey import Survey

_POLL_S = 1.0
"""Other processes change records, with no edit to tell of it."""


class ReferenceWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document, tasks: Tasks) -> None:
        super().__init__()
        self.references: dict[str, Reference] = {}
        """By ID, in the order of the flow."""
        self.broken: Sequence[InputError] = ()
        self.survey: Survey | None = None
        """None until this project has been looked at."""
        self._document, self._tasks = document, tasks
        self._following: asyncio.Task[None] | None = None
        self._wake, self._reading, self._surveying = asyncio.Event(), asyncio.Lock(), asyncio.Lock()
        self._read: object = None
        self._surveyed: object = None
        document.changed.connect(self._wake.set)
        document.opened.connect(self._forget)

    @property
    def seen(self) -> bool:
        return self._following is not None

    @property
    def up_to_date(self) -> bool:
        return self._surveyed == self._subject()

    def is_stale(self, reference: Reference, version: Version | None) -> bool:
        return bool(self.survey and version and (reference.id, version.number) in self.survey.stale)

    def set_seen(self, seen: bool) -> None:
        if self._following:
            self._following.cancel()
        self._following = self._tasks.start(self._follow()) if seen else None
        self._surveyed = None  # A capture's file may have come or gone meanwhile.

    async def read_records(self) -> None:
        async with self._reading:
            media, root = self._document.media, self._document.root
            timing = self._document.project.timing
            renamed = {name: each.formerly for name, each in timing.phases.items() if each.formerly}
            stamp = media, root, renamed, await asyncio.to_thread(records_stamp, root)
            if stamp == self._read:
                return
            listing = await asyncio.to_thread(load_references, root, timing=timing)
            if media is self._document.media:
                ordered = in_flow_order(listing.references, self._document.project.vocabulary.phases)
                self.references = {reference.id: reference for reference in ordered}
                self.broken, self._read = listing.broken, stamp
                self._wake.set()
                self.changed.emit()

    async def fresh_survey(self) -> "Survey":
        """Of the project and its records as they are now."""
        await self.read_records()
        async with self._surveying:
            while not (self.survey and self.up_to_date):
                await self._look()
        return self.survey

    def _subject(self) -> object:
        return self._read, self._document.project, self._document.media.revision

    async def _look(self) -> None:
        document, subject = self._document, self._subject()
        media, asked = document.media, (document.root, document.project, list(self.references.values()))
        survey = await asyncio.to_thread(lambda: import_module("ui.review_state.survey").survey(*asked))
        if media is document.media:
            self.survey, self._surveyed = survey, subject
            self.changed.emit()

    async def _follow(self) -> None:
        """Records are still read while a slow survey runs."""
        looking: asyncio.Task[None] | None = None

        async def look() -> None:
            async with self._surveying:
                while self.seen and not self.up_to_date:
                    await self._look()

        while True:
            await self.read_records()
            self._wake.clear()
            if not self.up_to_date and (looking is None or looking.done()):
                self.changed.emit()
                looking = self._tasks.start(look())
            await wait_at_most(self._wake, _POLL_S)

    def _forget(self) -> None:
        self.references, self.broken, self.survey, self._read = {}, (), None, None
        self.changed.emit()
