"""The Preset menu, and dropped scripts. The parser and the templates load only when first used."""

import asyncio
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.base.files import read_text
from studio.particles.keys import KEYS
from ui.commands import Command
from ui.widgets.dropping import json_keys
from ui.workbench import Workbench

SCRIPT_SUFFIXES = (".js", ".mjs", ".ts", ".jsonc", ".json5")


def preset_commands(window: QWidget, bench: Workbench) -> Sequence[Sequence[Command]]:
    def any_preset() -> bool:
        return bool(bench.document.project.presets)

    return [
        [
            Command(
                "import_preset", "&Import from Code…", partial(import_preset, window, bench), "Ctrl+Shift+V"
            ),
            Command(
                "export_preset",
                "&Export as Code…",
                partial(_export_preset, window, bench),
                "Ctrl+Shift+C",
                enabled=any_preset,
            ),
        ]
    ]


def holds_emitter(path: Path) -> bool:
    """JSON that is not strict counts too: the dialog reads comments, and shows where a mistake is."""
    keys = json_keys(path)
    loose = path.suffix.lower() == ".json" and not keys and _mentions_a_key(path)
    telling = {"config", "behaviors", *KEYS} - {"name", "texture", "frame", "x", "y"}
    return path.suffix.lower() in SCRIPT_SUFFIXES or bool(keys & telling) or loose


def _mentions_a_key(path: Path) -> bool:
    text = read_text(path)
    return any(key in text for key in ("lifespan", "speed", "gravity", "frequency"))


async def import_preset(window: QWidget, bench: Workbench, path: Path | None = None) -> None:
    await asyncio.to_thread(import_module, "studio.exchange.importer")
    from ui.exchange.import_dialog import ask_and_import

    await ask_and_import(window, bench, path)


async def _export_preset(window: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    await asyncio.to_thread(import_module, "studio.exchange.export")
    from ui.exchange.export_dialog import ask_and_export

    await ask_and_export(window, bench)
