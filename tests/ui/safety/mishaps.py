"""The real application, which makes an edit and then meets with the mishap that is named."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QWidget

from studio.project.asset_files import Source
from tests.referencing import GRAVITY
from ui import application
from ui.document import Document
from ui.window.main_window import MainWindow


class Unpaintable(QWidget):
    def paintEvent(self, event):
        raise ValueError("in a paint")


async def fail():
    raise KeyError("in a task")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


async def errors(window):
    """Then it is killed, once it has printed the log."""
    (widget := Unpaintable(window)).show()
    (again := QTimer(window, interval=5)).timeout.connect(widget.update)
    again.start()
    QTimer.singleShot(0, lambda: 1 / 0)
    window.bench.tasks.start(fail())

    def dialogs():
        return [each for each in window.findChildren(QDialog) if each.isVisible()]

    await until(lambda: dialogs() and dialogs()[0].log.toPlainText().count("Traceback") >= 3)
    (dialog,) = dialogs()
    next(each for each in dialog.findChildren(QPushButton) if "Copy" in each.text()).click()
    dialog.close()
    await asyncio.sleep(0.2)
    print(QApplication.clipboard().text(), f"{len(dialogs())} dialogs", flush=True)
    os.kill(os.getpid(), signal.SIGKILL)


async def terminate(window):
    os.kill(os.getpid(), signal.SIGTERM)


class Window(MainWindow):
    async def open(self):
        await super().open()
        self.bench.tasks.start(self.work())

    async def work(self):
        asset = await self.bench.art.copy_in(Source("picture", Path(sys.argv[2])))
        self.bench.document.edit("Tune", {GRAVITY: 420, ("assets", "assets", "mine"): asset})
        await globals()[sys.argv[1]](self)


if __name__ == "__main__":
    application.MainWindow = Window
    application.run_studio(Document())
