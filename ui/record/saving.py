"""Saving rounds of play by hand, and asking before their markers are lost."""

import asyncio
from datetime import datetime

from PySide6.QtWidgets import QWidget

from studio.recordings.file import MAX_ROUNDS, SUFFIX
from studio.recordings.shelf import Played
from ui.dialogs import Button, ask, path_to_save
from ui.workbench import Workbench

KINDS = f"Recordings (*{SUFFIX})"


def unsaved_words(count: int) -> str:
    return f"{count:,} marker{' is' if count == 1 else 's are'} not saved."


async def save_rounds(window: QWidget, bench: Workbench, count: int) -> None:
    if played := bench.programme.shelf.latest:
        await _save(window, bench, played, played.session.last_rounds(count))


async def save_markers(window: QWidget, bench: Workbench) -> list[asyncio.Task[None]]:
    """The rounds that hold unsaved markers, until there are none or the user cancels. Gives their videos."""
    videos = []
    while marked := bench.programme.shelf.marked:
        if not (video := await _save(window, bench, marked[0], marked[0].session.marked_rounds(MAX_ROUNDS))):
            break
        videos.append(video)
    return videos


async def may_lose_markers(window: QWidget, bench: Workbench) -> bool:
    """Whether to go on, once the user has had a say and any videos that they asked for are made."""
    shelf = bench.programme.shelf
    if not shelf.marked:
        return True
    question = f"{unsaved_words(shelf.unsaved_markers)} Save the marked rounds?"
    choice = await ask(window, question, Button.Save | Button.Discard | Button.Cancel)
    if choice == Button.Save:
        await asyncio.gather(*await save_markers(window, bench))
    return choice == Button.Discard or not shelf.marked


async def _save(
    window: QWidget, bench: Workbench, played: Played, rounds: range
) -> asyncio.Task[None] | None:
    """The rounds as they are now, though play goes on behind the dialog. The task makes their video."""
    from studio.recordings.saving import save_recording, saved_paths
    from ui.capture.dialog import suggested_path

    session = played.session
    take, markers, timeline = session.take_of(rounds), session.markers_of(rounds), session.timeline
    finished = rounds.stop < len(session.rounds) or timeline.awaited == "press"
    which = f"round-{rounds.stop}" if len(rounds) == 1 else f"rounds-{rounds.start + 1}-{rounds.stop}"
    suggestion = suggested_path(bench, f"{datetime.now().astimezone():%Y%m%d-%H%M}-{which}{SUFFIX}")
    if not (path := await path_to_save(window, "Save the recording", suggestion, KINDS)):
        return None
    recording, log, video = paths = saved_paths(path)
    taken = " and ".join(each.name for each in paths if each != path and each.exists())
    if taken and await ask(window, f"Replace {taken}?", Button.Yes | Button.Cancel) != Button.Yes:
        return None
    job = await asyncio.to_thread(save_recording, played.media.root, timeline.project, take, finished, path)
    session.settle(markers)
    bench.programme.changed.emit()
    bench.notice.emit(f"Saved {recording.name} and {log.name}. The video follows.")
    capture = bench.captures.add(job)

    async def announce() -> None:
        if (await capture).ok:
            bench.notice.emit(f"Saved {video}, with its {SUFFIX} and .csv.")

    return bench.tasks.start(announce())
