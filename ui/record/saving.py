"""Saving rounds of play by hand, and asking before their markers are lost."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from studio.recordings.file import MAX_ROUNDS, SUFFIX
from studio.recordings.recent_sessions import Played
from studio.recordings.session import Excerpt
from studio.references.content_hashes import asset_hashes
from ui.capture.suggested_paths import suggested_path
from ui.dialogs import Button, ask, path_to_save
from ui.workbench import Workbench

if TYPE_CHECKING:
    from studio.capture.job import CaptureJob

KINDS = f"Recordings (*{SUFFIX})"


def unsaved_words(count: int) -> str:
    return f"{count:,} marker{' is' if count == 1 else 's are'} not saved."


async def save_rounds(window: QWidget, bench: Workbench, count: int) -> None:
    if played := bench.programme.sessions.latest:
        await _save(window, bench, played, played.session.last_rounds(count))


async def save_markers(window: QWidget, bench: Workbench) -> list[asyncio.Task[None]]:
    """The rounds that hold unsaved markers, until there are none or the user cancels. Gives their videos."""
    videos = []
    while marked := bench.programme.sessions.marked:
        rounds = marked[0].session.marked_rounds(MAX_ROUNDS)[0]
        if not (video := await _save(window, bench, marked[0], rounds)):
            break
        videos.append(video)
    return videos


async def may_lose_markers(window: QWidget, bench: Workbench) -> bool:
    """Whether to go on, once the user has had a say and any videos that they asked for are made."""
    sessions = bench.programme.sessions
    if not sessions.marked:
        return True
    question = f"{unsaved_words(sessions.unsaved_markers)} Save the marked rounds?"
    choice = await ask(window, question, Button.Save | Button.Discard | Button.Cancel)
    if choice == Button.Save:
        await asyncio.gather(*await save_markers(window, bench))
    return choice == Button.Discard or not sessions.marked


async def _save(
    window: QWidget, bench: Workbench, played: Played, rounds: range
) -> asyncio.Task[None] | None:
    """None if it was cancelled. The task makes the video."""
    from studio.recordings.saving import save_recording

    session, root = played.session, played.media.root
    excerpt, markers = session.excerpt(rounds), session.markers_of(rounds)
    if not (path := await recording_path(window, bench, excerpt, datetime.now().astimezone())):
        return None
    media = await asyncio.to_thread(asset_hashes, root, excerpt.project)
    job = await asyncio.to_thread(save_recording, root, excerpt, media, path)
    session.settle(markers)
    bench.programme.changed.emit()
    return make_video(bench, job)


async def recording_path(window: QWidget, bench: Workbench, excerpt: Excerpt, at: datetime) -> Path | None:
    from studio.recordings.saving import saved_paths

    suggestion = suggested_path(bench, f"{at:%Y%m%d-%H%M}-{excerpt.title}{SUFFIX}", excerpt.project)
    if not (path := await path_to_save(window, "Save the recording", suggestion, KINDS)):
        return None
    taken = " and ".join(each.name for each in saved_paths(path) if each != path and each.exists())
    if taken and await ask(window, f"Replace {taken}?", Button.Yes | Button.Cancel) != Button.Yes:
        return None
    return path


def make_video(bench: Workbench, job: "CaptureJob") -> asyncio.Task[None]:
    """Of a recording that has just been saved."""
    bench.notice.emit(f"Saved {job.output.stem}{SUFFIX} and its .csv. The video follows.")
    capture = bench.captures.add(job)

    async def announce() -> None:
        if (await capture).ok:
            bench.notice.emit(f"Saved {job.output}, with its {SUFFIX} and .csv.")

    return bench.tasks.start(announce())
