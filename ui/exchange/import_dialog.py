"""Takes pasted or loaded code, reads it as it is typed, and makes a preset of it."""

import asyncio
import re
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QDoubleSpinBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from studio.base.errors import InputError
from studio.base.files import read_text
from studio.exchange.draft import Problem
from studio.exchange.importer import Reading, import_changes, read_preset
from studio.exchange.script.limits import MAX_TEXT_BYTES
from studio.particles.preset import Preset
from studio.project.edits import Changes, edited
from studio.project.names import MAX_NAME_LENGTH, unused_name
from ui.dialogs import answer, file_to_open
from ui.exchange.code_box import CodeBox
from ui.exchange.report import Report
from ui.stage.chosen_emitter import chosen_emitter
from ui.stage.show_effect import play_emitter
from ui.widgets.forms import hint, side_by_side
from ui.widgets.tab_order import OrderlyDialog
from ui.workbench import Workbench

_TYPING_PAUSE_S = 0.15
_INVITATION = (
    "Paste a Phaser or Pixi config, an add.particles call or a whole scene: JavaScript, TypeScript or JSON."
)


class ImportDialog(OrderlyDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a preset")
        self.resize(1000, 560)
        self._bench, self.layer = bench, chosen_emitter(bench)
        self._reader: asyncio.Task[None] | None = None
        self._file: Path | None = None
        self.changes: Changes = {}
        self.code, self.report, self.status = CodeBox("Code"), Report(), hint("")
        self.code.setPlaceholderText(_INVITATION)
        self.emitter = QComboBox(accessibleName="Emitter in the text", placeholderText="Choose an emitter")
        self.emitter.hide()
        self.name = QLineEdit(unused_name("imported", bench.document.project.presets))
        self.name.setAccessibleName("Preset name")
        self.applies = QCheckBox(f"Play it on “{self.layer}”", checked=bool(self.layer))
        self.time_scale = QDoubleSpinBox(minimum=0.01, maximum=100, value=1, singleStep=0.1, suffix=" ×")
        self.time_scale.setAccessibleName("Time scale")
        self.time_scale.setToolTip(
            "How much faster than written it runs. Stake's SDK runs Pixi configs at 2.34."
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        load = buttons.addButton("Open File…", QDialogButtonBox.ButtonRole.ResetRole)
        load.setAutoDefault(False)
        self.confirm = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        self.confirm.setEnabled(False)

        grid = QGridLayout(self)
        grid.addWidget(self.code, 0, 0, 2, 1)
        grid.addWidget(self.emitter, 0, 1)
        grid.addWidget(self.report, 1, 1)
        grid.addWidget(
            side_by_side(QLabel("Name "), self.name, QLabel(" Time scale "), self.time_scale, self.applies),
            2,
            0,
        )
        grid.addWidget(self.status, 2, 1)
        grid.addWidget(buttons, 3, 0, 1, 2)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        self.applies.setVisible(bool(self.layer))
        self.status.setText("The text is read, and never run.")

        self.code.document().contentsChange.connect(self._forget_answers_if_replaced)
        for signal in (
            self.code.textChanged,
            self.report.changed,
            self.name.textChanged,
            self.time_scale.valueChanged,
            self.applies.toggled,
        ):
            signal.connect(self._read_soon)
        self.emitter.activated.connect(self._choose_emitter)
        self.report.line_chosen.connect(self.code.show_line)
        load.clicked.connect(lambda: bench.tasks.start(self._choose_file()))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop_reading)

    @property
    def preset_name(self) -> str:
        return "_".join(self.name.text().split())

    async def load(self, path: Path) -> None:
        self.code.setPlainText(await asyncio.to_thread(read_text, path, MAX_TEXT_BYTES))
        self._file = path
        stem = re.sub(r"\W+", "_", path.stem).strip("_")[: MAX_NAME_LENGTH // 2] or "imported"
        self.name.setText(unused_name(stem, self._bench.document.project.presets))

    async def _choose_file(self) -> None:
        if path := await file_to_open(self, "Open code", "Code (*.js *.mjs *.ts *.json);;All files (*)"):
            await self.load(path)

    def _forget_answers_if_replaced(self, position: int, _removed: int, added: int) -> None:
        if position == 0 and added >= self.code.document().characterCount() - 1:
            self._file = None
            self.report.clear()
            self.emitter.clear()

    def _choose_emitter(self) -> None:
        self.report.drops.clear()
        self.code.show_line(self.emitter.currentData())
        self._read_soon()

    def _stop_reading(self) -> None:
        if self._reader:
            self._reader.cancel()

    def _read_soon(self) -> None:
        self.confirm.setEnabled(False)
        self._stop_reading()
        self._reader = self._bench.tasks.start(self._read())

    async def _read(self) -> None:
        await asyncio.sleep(_TYPING_PAUSE_S)
        project, text, name = self._bench.document.project, self.code.toPlainText(), self.preset_name
        replaced = (
            name if name in project.presets or not self._applied_to else project.emitters()[self._applied_to]
        )
        try:
            reading = await asyncio.to_thread(
                read_preset,
                text,
                project,
                replaced,
                emitter=str(self.emitter.currentIndex() + 1 or ""),
                defines=self.report.defines,
                drops=set(self.report.drops),
                time_scale=self.time_scale.value(),
                media=self._bench.document.media,
                file=self._file,
            )
        except InputError as error:
            line = int(error.place.removeprefix("line ") or 0)
            problems = [Problem(line, "", f"The text {error.cause}")] if text.strip() else []
            reading = Reading([], problems=problems)
        self._present(reading)

    @property
    def _applied_to(self) -> str | None:
        return self.layer if self.applies.isChecked() else None

    def _present(self, reading: Reading) -> None:
        if reading.emitters:
            chosen = (
                reading.emitters.index(reading.chosen)
                if reading.chosen and self.emitter.currentIndex() >= 0
                else -1
            )
            stale = self.emitter.currentIndex() >= 0 and not reading.chosen
            self.emitter.clear()
            for each in reading.emitters:
                self.emitter.addItem(str(each), each.node.line)
            self.emitter.setCurrentIndex(chosen)
            if stale:
                self._read_soon()
        self.emitter.setVisible(len(reading.emitters) > 1)
        self.report.present(reading.problems, reading.notices)
        left = [each for each in reading.problems if each.key not in self.report.drops]
        self.code.mark({each.line for each in left[:200] if each.line})
        if reading.preset:
            self._offer(reading.preset)
        elif left:
            self.status.setText(f"{len(left)} to settle before it can be imported.")
        else:
            several = f"The text has {len(reading.emitters)} emitters: choose one."
            self.status.setText(several if reading.emitters else "")

    def _offer(self, preset: Preset) -> None:
        project, name = self._bench.document.project, self.preset_name
        changes = import_changes(project, name, preset, self._applied_to)
        try:
            edited(project, changes)
        except InputError as error:
            self.status.setText(error.cause)
            return
        self.changes, replaces = changes, name in project.presets
        self.confirm.setText("Replace" if replaces else "Import")
        self.confirm.setEnabled(True)
        self.status.setText(f"This replaces the preset {name}." if replaces else "Ready to import.")


async def ask_and_import(parent: QWidget, bench: Workbench, path: Path | None) -> None:
    dialog = ImportDialog(parent, bench)
    if path:
        try:
            await dialog.load(path)
        except InputError:
            dialog.deleteLater()
            raise
    if not await answer(dialog) or not bench.document.edit(f"Import {dialog.preset_name}", dialog.changes):
        return
    layer = dialog.layer
    if not layer or not dialog.applies.isChecked():
        bench.notice.emit(f"Imported {dialog.preset_name}.")
        return
    bench.notice.emit(f"{layer} now plays {dialog.preset_name}.")
    bench.selection.select_layer(layer)
    play_emitter(bench, layer)
