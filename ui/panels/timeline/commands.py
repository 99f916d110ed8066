"""The timeline's zoom, for the View menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.panels.timeline.view import ZOOM_STEP

if TYPE_CHECKING:
    from ui.panels.timeline.canvas import TimelineCanvas


def timeline_commands(window: QWidget) -> list[Command]:
    def command(name: str, title: str, keys: str, act: Callable[["TimelineCanvas"], None]) -> Command:
        def run() -> None:
            from ui.panels.timeline.canvas import TimelineCanvas

            if canvas := window.findChild(TimelineCanvas):
                act(canvas)

        return Command(name, title, run, keys, submenu="Ti&meline")

    return [
        command("zoom_timeline_in", "Zoom &In", "=; +", lambda canvas: canvas.zoom(ZOOM_STEP)),
        command("zoom_timeline_out", "Zoom &Out", "-", lambda canvas: canvas.zoom(1 / ZOOM_STEP)),
        command(
            "zoom_to_selection", "Zoom to the &Selection", "Z", lambda canvas: canvas.zoom_to_selection()
        ),
        command("fit_timeline", "&Fit the Round", "Shift+Z", lambda canvas: canvas.fit()),
    ]
