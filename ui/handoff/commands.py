"""The Review menu's ways in and out of the studio. What they need loads when one is first used."""

import asyncio
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.workbench import Workbench


def handoff_commands(window: QWidget, bench: Workbench) -> list[Command]:
    return [
        Command(
            "send_for_review",
            "&Send for Review…",
            partial(_run, "send", window, bench),
            icon="mdi6.send-outline",
            about="One offline page of what waits, for a reviewer who has no studio",
        ),
        Command(
            "import_review",
            "&Import a Review…",
            partial(_run, "choose_reply", window, bench),
            icon="mdi6.tray-arrow-down",
            about="Add the notes and decisions that were saved from that page",
        ),
        Command(
            "export_pack",
            "&Export Hand-off Pack…",
            partial(_run, "export", window, bench),
            icon="mdi6.package-variant-closed",
            about="See what is approved, and write it out for the game team",
        ),
    ]


def holds_review(path: Path) -> bool:
    from studio.handoff.reply_file import holds_reply

    return holds_reply(path)


async def import_review(window: QWidget, bench: Workbench, path: Path) -> None:
    await _run("take_reply", window, bench, path)


async def _run(action: str, *arguments: QWidget | Workbench | Path) -> None:
    await asyncio.to_thread(import_module, "ui.handoff.jobs")
    await getattr(import_module("ui.handoff.actions"), action)(*arguments)
