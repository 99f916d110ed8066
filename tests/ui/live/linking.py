"""Turning the live link on, and waiting on another process while the window goes on."""

from concurrent.futures import ThreadPoolExecutor

from ui.live.dialog import LiveDialog

SWITCH = "Turn the live link on or off"


def turned_on(studio):
    """The open dialog."""
    studio.transport.pause()
    studio.window.commands["live_link"].trigger()
    dialog = studio.dialog(LiveDialog)
    studio.click(SWITCH)
    studio.wait_until(dialog.line.toPlainText)
    return dialog


def meanwhile(studio, work, *arguments):
    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(work, *arguments)
        studio.wait_until(outcome.done)
    return outcome.result()
