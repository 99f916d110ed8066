"""One property: its name, explanation, reset and editor, and what Phaser will really do with it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from studio.checks.finding import Finding
from studio.particles.fields import Field
from studio.particles.keys import setting
from studio.particles.preset import Preset
from studio.project.edits import ABSENT, Changes, ValuePath
from ui.document import Document
from ui.panels.emitter.context import Context
from ui.panels.emitter.registry import recipe_for
from ui.widgets.editor import Editor, Slot
from ui.widgets.pieces import discard, tool_button
from ui.widgets.slider import Slider
from ui.workbench import Workbench


def is_set(preset: Preset, key: str) -> bool:
    return bool(getattr(preset, key)) if key in Preset.model_fields else key in preset.config


class _FindingCard(QFrame):
    def __init__(self, finding: Finding, document: Document) -> None:
        super().__init__()
        self.setObjectName(f"finding_{finding.severity}")
        self.setAccessibleName(finding.rule)
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(8, 5, 6, 6)
        column.setSpacing(4)
        column.addWidget(QLabel(finding.message, wordWrap=True, textFormat=Qt.TextFormat.PlainText))
        column.addLayout(buttons)
        for fix in finding.fixes:
            buttons.addWidget(
                tool_button(fix.title, partial(document.edit, fix.title, fix.changes), text=fix.title)
            )
        buttons.addStretch()


class SettingRow(QFrame):
    def __init__(self, bench: Workbench, preset_name: str, field: Field) -> None:
        super().__init__()
        self.setObjectName("property")
        self._key, self._document, self._recipe = field.key, bench.document, recipe_for(field.key)
        self._root: ValuePath = ("presets", preset_name)
        self._in_config = field.key not in Preset.model_fields
        self._path = (*self._root, "config", field.key) if self._in_config else (*self._root, field.key)
        self._slot = Slot(field.key, self._read, lambda value: self._edit({self._path: value}))
        whole = Slot(
            "", lambda: self._context.preset.model_dump(), lambda data: self._edit({self._root: data})
        )
        self._context: Context = Context(bench, preset_name, field, whole)
        self._editor: Editor | None = None
        self._shape: object = None
        self._shown: object = None
        self._findings: list[object] = []
        self._cards: list[QWidget] = []
        self._title = QLabel(field.key.replace("gravity_wells", "wells"), objectName="property_name")
        about = QLabel(field.about, objectName="about", toolTip=field.about)
        about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        about.setMinimumHeight(18)
        self._reset = tool_button(f"Reset {field.key}", self._unset, "mdi6.restore")
        self._reset.setFixedSize(18, 18)
        self._top = top = QHBoxLayout()
        top.setSpacing(6)
        top.addWidget(self._title)
        top.addWidget(about, 1)
        top.addWidget(self._reset)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(9, 4, 6, 6)
        self._column.setSpacing(3)
        self._column.addLayout(top)

    def refresh(self) -> None:
        preset, value = self._context.preset, self._read()
        given, shape = is_set(preset, self._key), self._recipe.shape(value, self._context)
        if (shown := (value, given, shape, self._key == "anim" and preset.anims)) == self._shown:
            return
        self._shown = shown
        if self._editor is None or shape != self._shape:
            self._shape, old, self._editor = shape, self._editor, Editor(self._document)
            self._recipe.build(self._editor, self._slot, self._context)
            if self._recipe.inline:
                self._top.insertWidget(0, self._editor)
            else:
                self._column.insertWidget(1, self._editor)
            if old:
                if old.isAncestorOf(self.focusWidget() or self):
                    self.setFocus()  # Or else focus jumps to another row, and the panel scrolls to it.
                discard(old)
                if self._document.dragging and old.isAncestorOf(QWidget.keyboardGrabber() or self):
                    self._document.end_drag()  # Its release will never come.
        self._editor.refresh()
        for slider in self._editor.findChildren(Slider):
            slider.setProperty("unset", not given)
            slider.update()
        if given != self.property("given"):
            self._reset.setVisible(given and self._key != "texture")
            for widget in (self, self._title):
                widget.setProperty("given", given)
                widget.style().unpolish(widget)
                widget.style().polish(widget)

    def show_findings(self, findings: Sequence[Finding]) -> None:
        if (said := [(finding, finding.fixes) for finding in findings]) == self._findings:
            return
        self._findings = list(said)
        for card in self._cards:
            discard(card)
        self._cards = [_FindingCard(finding, self._document) for finding in findings]
        for card in self._cards:
            self._column.addWidget(card)

    def _read(self) -> Any:
        preset = self._context.preset
        return setting(preset.config, self._key) if self._in_config else getattr(preset, self._key)

    def _unset(self) -> None:
        self._document.edit(f"Reset {self._key}", {self._path: ABSENT})

    def _edit(self, changes: Changes) -> None:
        before = self._document.project
        self._document.edit(self._key, changes)
        if self._document.project is before:  # Refused, so the controls show what is no longer so.
            self._shown = None
            self.refresh()
