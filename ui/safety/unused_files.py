"""File > Remove Unused Files."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QFile
from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.project.intake.leftovers import unused_files
from ui.dialogs import choose
from ui.safety.questions import listed
from ui.workbench import Workbench

_REMOVE = "Move to Trash"


async def remove_unused_files(window: QWidget, bench: Workbench) -> None:
    document = bench.document
    async with document.saving:  # Which also keeps outside changes from being taken in meanwhile.
        document.require_whole()
        root, project = document.root, document.project
        files = await asyncio.to_thread(unused_files, root, (document.saved_project, project))
        if not files:
            unsaved = " Those that unsaved edits replace count until you save." if document.modified else ""
            bench.notice.emit(f"Every picture, font and sound in the folder is in use.{unsaved}")
            return
        detail = listed([file.relative_to(root).as_posix() for file in files])
        detail += "\n\nThe undo history is cleared, since its steps may need them."
        choice = await choose(window, "Remove the files that no asset uses?", detail, [_REMOVE], "Cancel")
        if choice == _REMOVE and document.project is project:
            document.history.clear()
            await asyncio.to_thread(_trash, files)
            bench.notice.emit("Moved the unused files to the trash.")


def _trash(files: list[Path]) -> None:
    for path in files:
        if not (file := QFile(path)).moveToTrash():
            raise InputError(f"cannot be moved to the trash: {file.errorString()}", path)
