"""The real application, in which a tester is typing a marker's comment when the named signal ends it."""

import asyncio
import os
import signal
import sys

from PySide6.QtTest import QTest

from studio.base.user_folders import USER_FOLDERS
from studio.flow.hud import PLAY
from tests.ui.safety.mishaps import until
from ui import application
from ui.document import Document
from ui.record.log_panel import CommentField
from ui.stage.game_controls import press
from ui.window.main_window import MainWindow


class Window(MainWindow):
    async def open(self):
        await super().open()
        self.bench.tasks.start(self.work())

    async def work(self):
        programme, transport = self.bench.programme, self.bench.transport
        programme.play_by_hand()
        transport.go_to_end()
        press(self.bench, PLAY)
        await until(lambda: not programme.hand.pending)
        self.workspaces.show("Record")
        programme.mark(transport.time, None)
        (log := self.docks["Log"].widget()).ask_comment(programme.session.markers[0].at)
        QTest.keyClicks(log.findChild(CommentField), "the third card sticks")
        drafts = USER_FOLDERS.user_state_path / "markers"
        if sys.argv[1] == "SIGKILL":
            await until(lambda: any("sticks" in file.read_text("utf-8") for file in drafts.glob("*.json")))
        os.kill(os.getpid(), signal.Signals[sys.argv[1]])
        await asyncio.Future()


if __name__ == "__main__":
    application.MainWindow = Window
    application.run_studio(Document())
