"""What the Rounds and Audit docks show until they have a file of rounds."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from studio.play.practice_rounds import practice_rounds
from ui.panels.rounds.file_dialog import rounds_file
from ui.widgets.pieces import button, stack, text, tool_button
from ui.workbench import Workbench

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_TIP = "The project's own file of rounds, or else its scenarios and some made-up rounds"


class Invitation(QWidget):
    def __init__(self, bench: Workbench, title: str, take: Callable[[Path], None]) -> None:
        super().__init__()
        self._document, self._tasks, self._title, self._take = bench.document, bench.tasks, title, take
        self.failure, self.about = text(style="error"), text(style="hint")
        for label in (self.failure, self.about):
            label.setAlignment(_CENTRE)
        column = stack(self, self.failure, self.about, margin=24, spacing=14)
        self.buttons = (
            button(bench.tasks, f"{title}…", self._choose_file, "primary"),
            button(bench.tasks, "Try It on This Project's Rounds", self._practise, "link", _TIP),
        )
        for each in self.buttons:
            column.addWidget(each, alignment=_CENTRE)
        column.insertStretch(0, 1)
        column.addStretch(2)

    def other_file_button(self, name: str) -> QWidget:
        """For the dock's heading, once the invitation has gone."""
        return tool_button(
            name, lambda: self._tasks.start(self._choose_file()), "mdi6.folder-open-outline", plain=True
        )

    async def _choose_file(self) -> None:
        if path := await rounds_file(self.window(), self._title.capitalize()):
            self._take(path)

    async def _practise(self) -> None:
        media = self._document.media
        path = await asyncio.to_thread(practice_rounds, media.root, self._document.project)
        if media is self._document.media:
            self._take(path)
