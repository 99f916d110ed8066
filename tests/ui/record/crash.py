"""The real application, in which a tester marks a round before the named signal ends it."""

import asyncio
import os
import signal
import sys

from studio.base.user_folders import USER_FOLDERS
from studio.flow.hud import PLAY
from tests.ui.safety.mishaps import until
from ui import application
from ui.stage.game_controls import press
from ui.window.main_window import MainWindow


class Window(MainWindow):
    def show_fitted(self):
        super().show_fitted()
        self.bench.tasks.start(self.work())

    async def work(self):
        programme, transport = self.bench.programme, self.bench.transport
        programme.play_by_hand()
        transport.go_to_end()
        press(self.bench, PLAY)
        await until(lambda: not programme.hand.pending)
        programme.mark(transport.time, "the third card sticks")
        if sys.argv[1] == "SIGKILL":
            await until(lambda: any(USER_FOLDERS.user_state_path.glob("markers/*.json")))
        os.kill(os.getpid(), signal.Signals[sys.argv[1]])
        await asyncio.Future()


if __name__ == "__main__":
    application.MainWindow = Window
    application.run_studio(None)
