"""Saving the last rounds, opening a recording, and dropping a marker."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.dialogs import file_to_open
from ui.record.saving import KINDS, save_rounds
from ui.workbench import Workbench


def record_commands(window: QWidget, bench: Workbench) -> Sequence[Command]:
    programme, menu = bench.programme, "&Recording"
    return [
        Command(
            "marker",
            "Drop a &Marker",
            partial(_drop_marker, window, bench),
            "R",
            "mdi6.bookmark-plus-outline",
            about="Mark this moment, and type a comment while play goes on",
            enabled=lambda: programme.by_hand,
            submenu=menu,
        ),
        Command(
            "save_last_round",
            "&Save the Last Round…",
            partial(save_rounds, window, bench, 1),
            "Shift+R",
            "mdi6.content-save-outline",
            about="Save a video, a file that replays exactly, and the log",
            enabled=lambda: programme.sessions.latest is not None,
            submenu=menu,
        ),
        Command(
            "open_recording",
            "&Open a Recording…",
            partial(replay, window, bench),
            icon="mdi6.folder-play-outline",
            submenu=menu,
        ),
        Command(
            "todays_values",
            "Replay with &Today's Values",
            lambda: programme.set_todays_values(not programme.todays_values),
            checked=lambda: programme.todays_values,
            enabled=lambda: programme.recording is not None,
            submenu=menu,
        ),
    ]


def _drop_marker(window: QWidget, bench: Workbench) -> None:
    from ui.record.log_panel import LogPanel

    bench.programme.mark(time := bench.transport.time, None)
    bench.panel_wanted.emit("Log")
    (panel,) = window.findChildren(LogPanel)
    panel.ask_comment(time)


async def replay(window: QWidget, bench: Workbench, path: Path | None = None) -> None:
    from studio.recordings.recording import open_recording

    if path := path or await file_to_open(window, "Open a recording", f"{KINDS};;All files (*)"):
        media = bench.document.media
        recording = await asyncio.to_thread(open_recording, path, bench.document.project)
        if media is bench.document.media:
            bench.programme.play_recording(recording)
            bench.panel_wanted.emit("Controls")
