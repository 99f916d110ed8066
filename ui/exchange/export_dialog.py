"""Shows a preset as code, to copy or to save."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from studio.exchange.export import EditedFileError, Language, export_preset, write_preset
from ui.dialogs import answer, choose, path_to_save
from ui.exchange.code_box import CodeBox
from ui.stage.chosen_emitter import chosen_emitter
from ui.widgets.forms import hint
from ui.workbench import Workbench

_MODULE = "A module for Phaser 3.90 and 4. In a scene, call its play(this)."
_REPLACE = "Replace"
_FORMS: dict[Language, tuple[str, str]] = {
    "ts": ("TypeScript", _MODULE),
    "js": ("JavaScript", _MODULE),
    "json": ("JSON", "The preset's data alone, without its place or its cues."),
}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export a preset")
        self.resize(880, 600)
        self._bench, self._project = bench, bench.document.project
        self._writer: asyncio.Task[None] | None = None
        self.preset, self.language = QComboBox(accessibleName="Preset"), QComboBox(accessibleName="Language")
        self.preset.addItems(list(self._project.presets))
        self.preset.setCurrentText(self._project.emitters().get(chosen_emitter(bench) or "", ""))
        for language, (title, _) in _FORMS.items():
            self.language.addItem(title, language)
        self.code, self._about = CodeBox("Exported code"), hint("")
        self.code.setReadOnly(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)

        row = QHBoxLayout()
        for widget in (QLabel("Preset"), self.preset, QLabel("as"), self.language):
            row.addWidget(widget)
        row.addWidget(self._about, 1)
        column = QVBoxLayout(self)
        column.addLayout(row)
        column.addWidget(self.code)
        column.addWidget(buttons)

        for box in (self.preset, self.language):
            box.currentIndexChanged.connect(self._write_soon)
        self.copy.clicked.connect(self._copy)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop_writing)
        self._text = ""
        self._write_soon()

    def _stop_writing(self) -> None:
        if self._writer:
            self._writer.cancel()

    def _write_soon(self) -> None:
        self._stop_writing()
        self.copy.setEnabled(False)
        self._writer = self._bench.tasks.start(self._write())

    async def _write(self) -> None:
        language = self.language.currentData()
        self._about.setText(_FORMS[language][1])
        self._text = await asyncio.to_thread(
            export_preset, self._project, self.preset.currentText(), language
        )
        self.code.setPlainText(self._text)
        self.copy.setEnabled(True)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text)
        self._bench.notice.emit(f"Copied {self.preset.currentText()} as {self.language.currentText()}.")
        self.reject()


async def ask_and_export(parent: QWidget, bench: Workbench) -> None:
    document, dialog = bench.document, ExportDialog(parent, bench)
    if not await answer(dialog):
        return
    name, language = dialog.preset.currentText(), dialog.language.currentData()
    suggestion = (Path.home() if document.is_sample else document.root.parent) / f"{name}.{language}"
    if path := await path_to_save(
        parent, "Save the preset", suggestion, f"{_FORMS[language][0]} (*.{language})"
    ):
        write = partial(write_preset, document.root, document.project, name, path)
        try:
            await asyncio.to_thread(write)
        except EditedFileError as error:
            question, detail = f"{path.name} {error.cause}.", "Replacing it loses what was written in it."
            if await choose(parent, question, detail, [_REPLACE], "Keep the File") != _REPLACE:
                return
            await asyncio.to_thread(write, replace=True)
        bench.notice.emit(f"Saved {path}.")
