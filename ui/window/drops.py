"""Files that are dropped on the window, and the table that says who takes which."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QGraphicsView, QLineEdit, QWidget

from studio.art.footage import VIDEO_SUFFIXES
from studio.base.errors import InputError
from studio.base.files import read_json
from studio.recordings.file import SUFFIX as RECORDING_SUFFIX
from ui.exchange.commands import holds_emitter, import_preset
from ui.handoff.commands import holds_review, import_review
from ui.lazy import Lazy
from ui.panels.rounds.commands import open_rounds
from ui.record.commands import replay
from ui.stage.underlay.choosing import lay_under
from ui.widgets.dropping import dropped_paths
from ui.workbench import Workbench


class Drop(NamedTuple):
    what: str
    """In the plural, for the message about a file that no row takes."""
    takes: Callable[[Path], bool]
    """It runs off the GUI thread, so it may read the file."""
    receive: Callable[[QWidget, Workbench, list[Path]], Awaitable[object]]


def ends_in(*suffixes: str) -> Callable[[Path], bool]:
    return lambda path: path.suffix.lower() in suffixes


def each(
    receive: Callable[[QWidget, Workbench, Path], Awaitable[object]],
) -> Callable[[QWidget, Workbench, list[Path]], Awaitable[None]]:
    """For a row that takes one file at a time."""

    async def in_turn(window: QWidget, bench: Workbench, paths: list[Path]) -> None:
        for path in paths:
            await receive(window, bench, path)

    return in_turn


DROPS = (
    Drop("recordings", ends_in(RECORDING_SUFFIX), each(replay)),
    Drop("saved reviews", holds_review, each(import_review)),
    Drop("rounds", Lazy("studio.play.round_file:holds_rounds"), each(open_rounds)),
    Drop(
        "pictures, atlases, fonts, sounds and skeletons",
        Lazy("ui.panels.assets.importing:is_art"),
        Lazy("ui.panels.clips.importing:receive_art"),
    ),
    Drop("videos", ends_in(*VIDEO_SUFFIXES), each(lay_under)),
    Drop("emitter configs", holds_emitter, each(import_preset)),
)
"""The first row that takes a file gets it, so a row that takes any `.json` comes last."""


async def receive(window: QWidget, bench: Workbench, paths: Sequence[Path]) -> None:
    for row, taken in (await asyncio.to_thread(_share_out, paths)).items():
        await row.receive(window, bench, taken)


def _share_out(paths: Sequence[Path]) -> dict[Drop, list[Path]]:
    shares: dict[Drop, list[Path]] = {}
    for path in paths:
        row = next((row for row in DROPS if row.takes(path)), None)
        if row is None:
            if path.suffix.lower() == ".json":
                read_json(path)  # A mistake in it is the likelier cause.
            kinds = ", ".join(row.what for row in DROPS)
            raise InputError(f"is not a kind of file that can be dropped here: {kinds}", path)
        shares.setdefault(row, []).append(path)
    return shares


class WindowDrops(QObject):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._receive, self._tasks = partial(receive, window, bench), bench.tasks
        self.cover(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def cover(self, part: QWidget) -> None:
        """These would keep a drop for themselves."""
        for widget in (*part.findChildren(QGraphicsView), *part.findChildren(QLineEdit)):
            widget.setAcceptDrops(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (paths := dropped_paths(event)):
            return False
        if event.type() == QEvent.Type.Drop:
            self._tasks.start(self._receive(paths))
        return True
