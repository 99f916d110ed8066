"""The menu item. The templates and the checks load only when it is first used."""

import asyncio
from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.workbench import Workbench


def flow_document_command(window: QWidget, bench: Workbench) -> Command:
    return Command(
        "flow_document",
        "F&low Document…",
        partial(_preview, window, bench),
        icon="mdi6.file-document-outline",
        about="Read or save the document that describes the game's flow",
    )


async def _preview(window: QWidget, bench: Workbench) -> None:
    await asyncio.to_thread(import_module, "studio.documents.write")
    from ui.flow_document.dialog import preview_and_save

    await preview_and_save(window, bench)
