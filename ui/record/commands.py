"""Saving the last rounds, opening a recording, and dropping a marker."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.recordings.file import SUFFIX
from ui.dialogs import Button, ask, file_to_open, path_to_save
from ui.window.commands import Command
from ui.workbench import Workbench

_KINDS = f"Recordings (*{SUFFIX})"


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
            enabled=lambda: bool(programme.session and programme.session.rounds),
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


async def save_rounds(window: QWidget, bench: Workbench, count: int) -> None:
    """The rounds as they are now, though play goes on behind the dialog."""
    from studio.recordings.saving import save_recording, saved_paths
    from ui.capture.dialog import suggested_path

    if not (session := bench.programme.session) or not session.rounds:
        return
    take, timeline, last = session.last_rounds(count), session.timeline, len(session.rounds)
    which = f"round-{last}" if min(count, last) == 1 else f"rounds-{max(last - count, 0) + 1}-{last}"
    suggestion = suggested_path(bench, f"{datetime.now().astimezone():%Y%m%d-%H%M}-{which}{SUFFIX}")
    if not (path := await path_to_save(window, "Save the recording", suggestion, _KINDS)):
        return
    recording, log, video = paths = saved_paths(path)
    taken = " and ".join(each.name for each in paths if each != path and each.exists())
    if taken and await ask(window, f"Replace {taken}?", Button.Yes | Button.Cancel) != Button.Yes:
        return
    finished = timeline.awaited == "press"
    job = await asyncio.to_thread(save_recording, bench.document.root, timeline.project, take, finished, path)
    bench.notice.emit(f"Saved {recording.name} and {log.name}. The video follows.")
    if (await bench.captures.add(job)).ok:
        bench.notice.emit(f"Saved {video}, with its {SUFFIX} and .csv.")


async def replay(window: QWidget, bench: Workbench, path: Path | None = None) -> None:
    from studio.recordings.recording import open_recording

    if path := path or await file_to_open(window, "Open a recording", f"{_KINDS};;All files (*)"):
        media = bench.document.media
        recording = await asyncio.to_thread(open_recording, path, bench.document.project)
        if media is bench.document.media:
            bench.programme.play_recording(recording)
            bench.panel_wanted.emit("Controls")
