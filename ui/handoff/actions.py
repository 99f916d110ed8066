"""Asking where to, running the job, and telling what came of it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from studio.handoff.manifest import GALLERY
from studio.handoff.placing import is_zip
from ui.dialogs import answer
from ui.handoff.jobs import write_pack
from ui.workbench import Workbench

_LINES_SHOWN = 8


async def export(window: QWidget, bench: Workbench) -> None:
    document = bench.document
    if not (output := await _pack_place(window, document.root)):
        return
    work = partial(write_pack, document.root, document.project, output)
    if pack := (await bench.captures.run(f"Exporting {output.name}", work)).result:
        counts = (
            f"references: {len(pack.references)}, presets: {len(pack.presets)}, sounds: {len(pack.sounds)}"
        )
        lines = [f"Left out {each}" for each in pack.left_out]
        shown = output.parent if is_zip(output) else output / GALLERY
        _tell(window, bench, f"Exported {output.name} ({counts})", lines, shown)


async def _pack_place(window: QWidget, root: Path) -> Path | None:
    dialog = QFileDialog(window, "Export the hand-off pack: name a folder, or a .zip", str(root.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(f"{root.name}-pack")
    return Path(dialog.selectedFiles()[0]) if await answer(dialog) else None


def _tell(window: QWidget, bench: Workbench, news: str, lines: Sequence[str], shown: Path) -> None:
    bench.notice.emit(news)
