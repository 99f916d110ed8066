"""The Review menu's ways in and out of the studio. What they need loads when one is first used."""

import asyncio
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.window.commands import Command
from ui.workbench import Workbench


def handoff_commands(window: QWidget, bench: Workbench) -> list[Command]:
    return [
        Command("export_pack", "&Export Hand-off Pack…", partial(_run, "export", window, bench)),
    ]


async def _run(action: str, *arguments: QWidget | Workbench | Path) -> None:
    await asyncio.to_thread(import_module, "studio.handoff.pack")
    await getattr(import_module("ui.handoff.actions"), action)(*arguments)
