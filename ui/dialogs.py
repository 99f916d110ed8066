"""Dialogs to await. `exec` would stall every other task, so none of these uses it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QLabel, QMessageBox, QWidget

from studio.base.accents import composed

Button = QMessageBox.StandardButton


async def answer(dialog: QDialog) -> int:
    """Show a dialog and wait for its result. It is deleted once the caller next awaits."""
    result: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    dialog.finished.connect(lambda code: None if result.done() else result.set_result(code))
    dialog.open()
    try:
        return await result
    finally:
        dialog.deleteLater()


async def ask(parent: QWidget, question: str, buttons: Button, detail: str = "") -> Button:
    box = QMessageBox(QMessageBox.Icon.Question, "Winstage", question, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    return Button(await answer(box))


async def choose(parent: QWidget, question: str, detail: str, choices: Sequence[str], otherwise: str) -> str:
    """The title of the button that was pressed. Enter and Esc give `otherwise`, which should risk nothing."""
    box = QMessageBox(QMessageBox.Icon.Question, "Winstage", question, Button.NoButton, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    for title in choices:
        box.addButton(title, QMessageBox.ButtonRole.ActionRole)
    box.setDefaultButton(safe := box.addButton(otherwise, QMessageBox.ButtonRole.RejectRole))
    box.setEscapeButton(safe)
    await answer(box)
    return (box.clickedButton() or safe).text()


async def ask_text(parent: QWidget, title: str, prompt: str, text: str, among: Sequence[str] = ()) -> str:
    """What was typed, or chosen from `among`. Empty if the dialog was cancelled."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    if among:
        dialog.setComboBoxItems(among)
    dialog.setTextValue(text)
    for label in dialog.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
    return composed(dialog.textValue().strip()) if await answer(dialog) else ""


def show_error(parent: QWidget, message: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Winstage", message, Button.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


async def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return await _chosen(dialog)


async def folder_to_use(parent: QWidget, title: str, start: Path) -> Path | None:
    dialog = QFileDialog(parent, title, str(start))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return await _chosen(dialog)


async def path_to_save(parent: QWidget, title: str, suggestion: Path, kinds: str = "") -> Path | None:
    """The dialog asks before an existing file is replaced."""
    dialog = QFileDialog(parent, title, str(suggestion.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    return await _chosen(dialog)


async def _chosen(dialog: QFileDialog) -> Path | None:
    return Path(dialog.selectedFiles()[0]) if await answer(dialog) else None
