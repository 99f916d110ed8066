"""Offers back the markers that a window left unsaved."""

import asyncio
from datetime import datetime

from PySide6.QtWidgets import QApplication, QWidget

from studio.base.draft_file import DraftFile
from studio.base.plurals import counted
from studio.recordings.file import SUFFIX
from studio.recordings.unsaved_markers import MarkedRounds, UnsavedMarkers, left_behind
from studio.references.content_hashes import asset_hashes
from ui.dialogs import choose
from ui.record.saving import make_video, recording_path
from ui.review.words import when
from ui.safety.questions import listed
from ui.workbench import Workbench

_SAVE, _DISCARD = "Save…", "Discard"
_POLL_S = 0.3
_LONGEST = 120


async def offer_markers(window: QWidget, bench: Workbench) -> None:
    """Whatever project is open, since saving them needs none."""
    await bench.warmed_up.wait()
    for draft, unsaved in await asyncio.to_thread(list, left_behind()):
        try:
            while QApplication.activeModalWidget():  # Unsaved edits are being offered.
                await asyncio.sleep(_POLL_S)
            await _offer(window, bench, draft, unsaved)
        finally:
            draft.release()


async def _offer(
    window: QWidget, bench: Workbench, draft: DraftFile[UnsavedMarkers], unsaved: UnsavedMarkers
) -> None:
    comments = [marker.comment or "(no comment)" for each in unsaved.rounds for marker in each.markers]
    question = f"Winstage closed with {counted(len(comments), 'unsaved marker')}. Save the marked rounds?"
    detail = f"{when(unsaved.at)}\n\n{listed([each[:_LONGEST] for each in comments])}"
    choice = await choose(window, question, detail, [_SAVE, _DISCARD], "Later")
    if choice == _DISCARD:
        draft.keep(None)
    for done, marked in enumerate(unsaved.rounds if choice == _SAVE else (), 1):
        if not await _save(window, bench, marked, unsaved.at.astimezone()):
            return
        left = unsaved.rounds[done:]
        await asyncio.to_thread(draft.keep, UnsavedMarkers.of(left) if left else None)


async def _save(window: QWidget, bench: Workbench, marked: MarkedRounds, at: datetime) -> bool:
    """The video is made only from the very pictures and sounds that were played."""
    from studio.recordings.saving import save_recording

    excerpt = await asyncio.to_thread(marked.excerpt)
    if not (path := await recording_path(window, bench, excerpt, at)):
        return False
    folders = marked.folder, bench.document.root
    same = (each for each in folders if asset_hashes(each, excerpt.project) == marked.media)
    root = await asyncio.to_thread(next, same, None)
    job = await asyncio.to_thread(save_recording, root or marked.folder, excerpt, marked.media, path)
    if root:
        make_video(bench, job)
    else:
        saved = f"Saved {job.output.stem}{SUFFIX} and its .csv"
        bench.notice.emit(f"{saved}, but no video: the project's pictures or sounds have changed or gone.")
    return True
