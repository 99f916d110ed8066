"""New, Open, Save and their questions. Nothing here lets unsaved edits go without asking."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.project.reading import read_stored
from studio.project.safety.merging import changed_files
from studio.project.settings import Template
from studio.project.storage import MAIN_FILE, open_stored, project_root
from studio.project.templates import copy_into_new_folder, create_project
from ui.dialogs import Button, ask, ask_text, file_to_open, path_to_save
from ui.record.saving import may_lose_markers
from ui.safety.questions import may_replace, settle
from ui.workbench import Workbench

TEMPLATES: dict[str, Template] = {"Card game": "cards", "Slot": "slot"}


async def may_leave(window: QWidget, bench: Workbench) -> bool:
    """Whether the open project may be closed, once the user has had a say."""
    if not await may_lose_markers(window, bench):
        return False
    if bench.captures.waiting:
        question = "A capture is still running. Cancel it?"
        if await ask(window, question, Button.Yes | Button.No) != Button.Yes:
            return False
    if bench.document.modified:
        question = f"Save the changes to “{bench.document.project.settings.name}”?"
        choice = await ask(window, question, Button.Save | Button.Discard | Button.Cancel)
        if choice == Button.Save:
            await save(window, bench)
        if choice != Button.Discard and bench.document.modified:
            return False
    await bench.captures.cancel_all()
    bench.programme.discard_markers()
    return True


async def new(window: QWidget, bench: Workbench) -> None:
    if not (title := await ask_text(window, "New project", "Which kind of game?", "", list(TEMPLATES))):
        return
    root = await path_to_save(window, "Name the new project's folder", Path.home() / "new-game")
    if root and await may_leave(window, bench):
        await asyncio.to_thread(create_project, root, TEMPLATES[title])
        bench.document.open(root, open_stored(root))


async def open_sample(window: QWidget, bench: Workbench, template: Template) -> None:
    if await may_leave(window, bench):
        bench.document.open_sample(template)


async def open_project(window: QWidget, bench: Workbench) -> None:
    if path := await file_to_open(window, "Open a project", f"Winstage project ({MAIN_FILE})"):
        await open_folder(window, bench, path)


async def open_folder(window: QWidget, bench: Workbench, path: Path) -> None:
    root = project_root(path)
    open_stored(root)  # Before asking, so that a refused project costs no unsaved edits.
    if await may_leave(window, bench):
        bench.document.open(root, open_stored(root))


async def save(window: QWidget, bench: Workbench) -> None:
    document = bench.document
    if document.is_sample:
        await save_as(window, bench)
        return
    finish_typing(window)
    if await settle(window, bench, read_stored(document.root, document.stored)):
        edited = changed_files(document.saved_project, document.project)
        broken = [file for file in edited if file in document.stored.broken]
        if not broken or await may_replace(window, broken):
            document.save(broken)


async def save_as(window: QWidget, bench: Workbench) -> None:
    finish_typing(window)
    suggestion = Path.home() / bench.document.project.settings.game_code.lower()
    if root := await path_to_save(window, "Name a new folder for the project", suggestion):
        media = bench.document.media
        await asyncio.to_thread(copy_into_new_folder, [media.root], root)
        if media is bench.document.media:
            bench.document.save_in_copy(root)


def finish_typing(window: QWidget) -> None:
    """A field commits when it loses the focus."""
    if field := window.focusWidget():
        field.clearFocus()
        window.setFocus()  # Or Qt would give it to the first control.
