"""New, Open and their questions. Nothing here lets unsaved edits go without asking."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.project.settings import Template
from studio.project.storage import MAIN_FILE, open_stored, project_root
from studio.project.stored import read_stored
from studio.project.templates import create_project
from ui.dialogs import Button, ask, ask_text, file_to_open, path_to_save
from ui.record.saving import may_lose_markers
from ui.safety.saving import save
from ui.workbench import Workbench

TEMPLATES: dict[str, Template] = {"Card game": "cards", "Slot": "slot", "Wheel": "wheel"}


def has_work_at_stake(bench: Workbench) -> bool:
    """Whether `may_leave` has anything to ask about or to wait for."""
    desk, marked = bench.review, bench.programme.sessions.marked
    return bool(bench.document.modified or bench.captures.waiting or marked or desk.unfinished or desk.writes)


async def may_leave(window: QWidget, bench: Workbench) -> bool:
    """Whether the open project may be closed, once the user has had a say."""
    from ui.review.decisions import may_lose_notes

    await asyncio.gather(*bench.review.writes)
    if bench.review.unfinished and not await may_lose_notes(window, bench):
        return False
    if not await may_lose_markers(window, bench):
        return False
    if bench.captures.waiting:
        question = "A capture is still running. Cancel it?"
        if await ask(window, question, Button.Yes | Button.No) != Button.Yes:
            return False
    async with bench.document.saving:
        modified = bench.document.modified
    if modified:
        question = f"Save the changes to “{bench.document.project.settings.name}”?"
        choice = await ask(window, question, Button.Save | Button.Discard | Button.Cancel)
        if choice == Button.Save:
            await save(window, bench)
        if choice != Button.Discard and bench.document.modified:
            return False
    await bench.captures.cancel_all()
    bench.programme.discard_markers()
    bench.review.drop(*bench.review.unfinished)
    return True


async def new(window: QWidget, bench: Workbench) -> None:
    if not (title := await ask_text(window, "New project", "Which kind of game?", "", list(TEMPLATES))):
        return
    if root := await path_to_save(window, "Name the new project's folder", Path.home() / "new-game"):
        await asyncio.to_thread(create_project, root, TEMPLATES[title])
        await open_folder(window, bench, root)


async def open_sample(window: QWidget, bench: Workbench, template: Template) -> None:
    if await may_leave(window, bench):
        bench.document.open_sample(template)


async def open_project(window: QWidget, bench: Workbench) -> None:
    if path := await file_to_open(window, "Open a project", f"Winstage project ({MAIN_FILE})"):
        await open_folder(window, bench, path)


async def open_folder(window: QWidget, bench: Workbench, path: Path) -> None:
    """It is read before asking, so that nothing is edited or refused once the answer is given."""
    root = await asyncio.to_thread(project_root, path)
    stored = await asyncio.to_thread(open_stored, root)
    if await may_leave(window, bench):
        bench.document.open(root, read_stored(root, stored))
