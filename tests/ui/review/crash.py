"""The real application, in which a producer is writing a note when the named signal ends it."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from studio.base.user_folders import USER_FOLDERS
from studio.project.storage import open_stored
from studio.references.history import Drawn
from tests.ui.safety.mishaps import until
from ui import application
from ui.document import Document
from ui.window.main_window import MainWindow


class Window(MainWindow):
    async def open(self):
        await super().open()
        self.bench.tasks.start(self.work())

    async def work(self):
        desk, player = self.bench.review, self.bench.review.player
        self.workspaces.show("Review")
        await desk.watch.read_records()
        desk.choose_next_waiting()
        await until(lambda: player.captures)
        player.set_loop(player.start_of(1), player.start_of(3))
        desk.view.set_draft((Drawn(points=((0.1, 0.1), (0.5, 0.5))),))
        QTest.keyClicks(self.docks["Notes"].widget().findChild(QLineEdit), "Too heavy")
        drafts = USER_FOLDERS.user_state_path / "notes"
        if sys.argv[2] == "SIGKILL":
            await until(lambda: any("heavy" in file.read_text("utf-8") for file in drafts.glob("*.json")))
        os.kill(os.getpid(), signal.Signals[sys.argv[2]])
        await asyncio.Future()


if __name__ == "__main__":
    application.MainWindow = Window
    application.run_studio(Document((root := Path(sys.argv[1]), open_stored(root))))
