"""Save and Save As."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.project.safety.backup import BACKUP
from studio.project.safety.merging import changed_files
from studio.project.stored import read_stored
from studio.project.templates import copy_into_new_folder
from ui.dialogs import path_to_save
from ui.safety.questions import may_replace, settle
from ui.workbench import Workbench

_SLOW_SAVE_S = 0.5


async def save(window: QWidget, bench: Workbench) -> None:
    document = bench.document
    if document.is_sample:
        await save_as(window, bench)
        return
    finish_typing(window)
    async with document.saving:
        base = document.stored
        found = await asyncio.to_thread(read_stored, document.root, base)
        document.end_drag()
        if base is document.stored and await settle(window, bench, found):
            edited = changed_files(document.saved_project, document.project)
            await write(window, bench, [file for file in edited if file in document.stored.broken])


async def write(window: QWidget, bench: Workbench, broken: list[str]) -> None:
    """Only under `Document.saving`. It asks before it replaces the `broken` files."""
    if broken and not await may_replace(window, broken):
        return
    waiting = "Saving… The folder is slow, or another Winstage is saving in it. You can go on working."
    notice = asyncio.get_running_loop().call_later(_SLOW_SAVE_S, bench.notice.emit, waiting)
    upgrades = bench.document.stored.upgrades
    try:
        await bench.document.write(broken)
    except InputError as error:
        bench.document.refused.emit(f"Not saved: {error}")
        raise
    finally:
        notice.cancel()
    if upgrades:
        bench.notice.emit(
            f"Saved in the new format, which Winstage 0.1 cannot open. The old files are in {BACKUP}."
        )


async def save_as(window: QWidget, bench: Workbench) -> None:
    finish_typing(window)
    suggestion = Path.home() / bench.document.project.settings.game_code.lower()
    if root := await path_to_save(window, "Name a new folder for the project", suggestion):
        async with bench.document.saving:
            media = bench.document.media
            await asyncio.to_thread(copy_into_new_folder, [media.root], root)
            if media is bench.document.media:
                bench.document.save_in_copy(root)


def finish_typing(window: QWidget) -> None:
    """A field commits when it loses the focus."""
    if field := window.focusWidget():
        field.clearFocus()
        window.setFocus()  # Or Qt would give it to the first control.
