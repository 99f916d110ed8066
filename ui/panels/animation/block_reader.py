"""The project's blocks, worked out away from the GUI thread once edits pause."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from studio.blocks.block import Block, blocks
from studio.project.project import Project
from studio.references.summary import summaries
from ui.workbench import Workbench

_PAUSE_MS = 120


class BlockReader(QObject):
    read = Signal()

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self.blocks: dict[str, Block] = {}
        """By phase. They lag a moment behind an edit."""
        self.project: Project | None = None
        """The one that they were read from."""
        self._bench = bench
        self._task: asyncio.Task[None] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        bench.document.opened.connect(self._forget)

    def request(self) -> None:
        self._pause.start()

    async def current(self) -> dict[str, Block]:
        """Without the lag, for a copy or a paste."""
        document = self._bench.document
        while self.project is not document.project:
            await self._read()
        return self.blocks

    def _forget(self) -> None:
        self.blocks, self.project = {}, None

    def _start(self) -> None:
        if self._task and not self._task.done():
            self.request()
        else:
            self._task = self._bench.tasks.start(self._read())

    async def _read(self) -> None:
        document = self._bench.document
        project = document.project
        found = await asyncio.to_thread(_blocks_by_phase, document.root, project)
        if project is document.project:
            self.blocks, self.project = found, project
            self.read.emit()


def _blocks_by_phase(root: Path, project: Project) -> dict[str, Block]:
    return {block.phase: block for block in blocks(project, summaries(root, project))}
