"""Laying a file under the stage, and taking it away."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.art.footage import VIDEO_SUFFIXES, open_footage
from studio.art.image_files import IMAGE_SUFFIXES
from studio.project.edits import ABSENT, ValuePath
from studio.project.intake.importing import copy_into_project
from studio.project.underlay import Underlay
from ui.dialogs import file_to_open
from ui.workbench import Workbench

FOLDER = "underlays"


def underlay_path(bench: Workbench) -> ValuePath:
    return "layout", "underlays", bench.programme.orientation


async def choose_underlay(window: QWidget, bench: Workbench) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in (*VIDEO_SUFFIXES, *IMAGE_SUFFIXES))
    if path := await file_to_open(window, "Lay Under the Stage", f"Videos and screenshots ({patterns})"):
        await lay_under(window, bench, path)


async def lay_under(_window: QWidget, bench: Workbench, path: Path) -> None:
    """A file that cannot be shown raises `InputError`, and is not copied."""
    document, orientation, place = bench.document, bench.programme.orientation, underlay_path(bench)
    root = document.root

    def check_and_copy() -> str:
        open_footage(path, (64, 64)).at(0)
        return copy_into_project(root, [path], FOLDER)[0]

    bench.notice.emit(f"Copying {path.name} into the project…")
    try:
        file = await asyncio.to_thread(check_and_copy)
    finally:
        bench.notice.emit("")
    if document.root != root:
        return
    old = document.project.layout.underlays.get(orientation)
    document.edit(
        "Set the underlay", {place: old.model_copy(update={"file": file}) if old else Underlay(file=file)}
    )
    bench.stage.show(underlay=True, alone=False)
    bench.notice.emit(f"{path.name} lies under the {orientation} stage. Captures never show it.")


def remove_underlay(bench: Workbench) -> None:
    bench.document.edit("Remove the underlay", {underlay_path(bench): ABSENT})
