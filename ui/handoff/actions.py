"""Asking what and where to, running the job, and telling what came of it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.handoff.manifest import GALLERY, MANIFEST
from studio.handoff.readiness import readiness
from studio.handoff.replace_pack import is_zip
from studio.handoff.replies import import_reply
from studio.references.store import load_references
from ui.capture.suggested_paths import suggested_path
from ui.dialogs import answer, file_to_open, path_to_save
from ui.handoff.jobs import write_pack, write_review_page
from ui.handoff.pack_dialog import PackDialog, Wish
from ui.handoff.send_dialog import SendDialog
from ui.review.new_versions import capture_recipes
from ui.workbench import Workbench

_LINES_SHOWN = 6


async def export(window: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    root, project = bench.document.root, bench.document.project
    state = (await bench.captures.run("Checking the approvals", partial(readiness, root, project))).result
    if state is None:
        return
    dialog = PackDialog(window, state)
    wish = await answer(dialog)
    if wish == Wish.CAPTURE:
        await capture_recipes(window, bench, [(each.recipe, each.ref_id) for each in dialog.wanted])
    elif wish != Wish.NOTHING:
        await _write(window, bench, wish == Wish.DRAFT)


async def _write(window: QWidget, bench: Workbench, draft: bool) -> None:
    if not (output := await _pack_place(window, suggested_path(bench, "draft" if draft else "pack"))):
        return
    work = partial(write_pack, bench.document.root, bench.document.project, output, draft)
    if exported := (await bench.captures.run(f"Exporting {output.name}", work)).result:
        pack = exported.manifest
        news = f"Exported {output.name}{', a draft' * draft}: {exported.contents}."
        if pack.unapproved:
            news += f" Its {GALLERY} lists {counted(len(pack.unapproved), 'value')} as not approved."
        shown = output.parent if is_zip(output) else output / GALLERY
        _tell(window, news, [f"Left out {each}" for each in exported.captures_left_out], shown)


async def send(window: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    root, project = bench.document.root, bench.document.project
    waiting = [each for each in (await asyncio.to_thread(load_references, root)).references if each.waits]
    if not waiting:
        raise InputError("No reference waits for a decision. Capture a candidate first.")
    dialog = SendDialog(window, waiting)
    if not await answer(dialog):
        return
    ids, suggestion = dialog.ids, suggested_path(bench, "review.html")
    if output := await path_to_save(window, "Save the review page", suggestion, "HTML page (*.html)"):
        work = partial(write_review_page, root, project, output, ids)
        if sent := (await bench.captures.run(f"Writing {output.name}", work)).result:
            news = (
                f"{output.name} holds {counted(len(sent.ids), 'reference')} "
                f"in {sent.size_bytes / 2**20:.1f} MB. "
                "Send it to the reviewer, and drop the file that comes back on this window."
            )
            _tell(window, news, [f"Left out {each}" for each in sent.left_out], output)


async def choose_reply(window: QWidget, bench: Workbench) -> None:
    if path := await file_to_open(window, "Import a review", "Saved reviews (*.json *.txt)"):
        await take_reply(window, bench, path)


async def take_reply(window: QWidget, bench: Workbench, path: Path) -> None:
    root, project = bench.document.root, bench.document.project
    by, added, known, refused, notices = await asyncio.to_thread(import_reply, root, path, project)
    counts = {"added": added, "already on record": known, "not applied": refused}
    news = ", ".join(f"{len(lines)} {words}" for words, lines in counts.items() if lines) or "it is empty"
    _tell(
        window,
        f"The review by {by}: {news}.",
        [*notices, *(f"Not applied: {each}" for each in refused), *added],
    )


async def _pack_place(window: QWidget, suggestion: Path) -> Path | None:
    """A save dialog enters a folder that is named in it, so an earlier pack is picked by its gallery."""
    dialog = QFileDialog(window, "Name a folder or a .zip for the pack", str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    if (suggestion / MANIFEST).is_file():
        dialog.setDirectory(str(suggestion))
        dialog.selectFile(GALLERY)
    else:
        dialog.selectFile(suggestion.name)
    dialog.directoryEntered.connect(
        lambda folder: dialog.selectFile(GALLERY) if (Path(folder) / MANIFEST).is_file() else None
    )
    if not await answer(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    return path.parent if path.name in (GALLERY, MANIFEST) else path


def _tell(window: QWidget, news: str, lines: Sequence[str], shown: Path | None = None) -> None:
    brief = [news, *(line[:600] for line in lines[:_LINES_SHOWN])]
    if more := lines[_LINES_SHOWN:]:
        brief.append(f"The details have {len(more)} more.")
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Winstage", "", QMessageBox.StandardButton.Ok, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(brief))
    box.setDetailedText("\n".join(lines) if more else "")
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    if shown:
        button = box.addButton("Open", QMessageBox.ButtonRole.ActionRole)
        button.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(shown))))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
