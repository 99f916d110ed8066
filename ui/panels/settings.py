"""Everything that a project sets, in a form built from the settings model's own field descriptions."""

import re
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

from annotated_types import Ge, Le
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSizePolicy, QWidget

from studio.base.errors import InputError
from studio.project.changes.resize import resize_stage
from studio.project.changes.tiers import TIERS
from studio.project.cue_words import spaced
from studio.project.edits import ValuePath, value_at
from studio.project.flow.files import Switch
from studio.project.settings import ORIENTATIONS
from ui.panels.tier_table import TierTable
from ui.widgets.chooser import Chooser
from ui.widgets.forms import heading, hint, new_form
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.text_field import TextField
from ui.workbench import Workbench


def _read_numbers(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise InputError(f"{text.strip()!r} is not a list of whole numbers; write it as in 1, 3, 5")
    return sorted(set(map(int, words)))


class SettingsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._area = self.add_scroll_area()
        self._rows: object = None
        self._updates: list[Callable[[], None]] = []
        self._editors: dict[ValuePath, QWidget] = {}

    def refresh(self) -> None:
        settings = self.document.project.settings
        project = self.document.project
        switches = [(path, name, each.choices) for path, name, each in self._switches()]
        rows = (
            settings.template,
            project.flow.modules,
            [*project.flow.parts],
            switches,
            project.vocabulary.captions,
        )
        if rows != self._rows:
            self._rows, self._updates, self._editors = rows, [], {}
            body, form = new_form()
            form.addRow(heading("Game"))
            self._add_fields(form, settings, ("settings",))
            self._add_flow(form)
            self._add_captions(form)
            self._area.setWidget(body)
        for update in self._updates:
            update()

    def show_value(self, path: ValuePath) -> None:
        if path[0] in ("settings", "captions", "flow", "modules"):
            self.refresh()
            if editor := self._editors.get(path):
                self._area.ensureWidgetVisible(editor)
                editor.setFocus()

    def _add_fields(self, form: QFormLayout, model: BaseModel, parent: ValuePath) -> None:
        """Fields without a title are not the user's to edit."""
        for name, info in type(model).model_fields.items():
            value, path = getattr(model, name), (*parent, name)
            if info.title and isinstance(value, BaseModel):
                form.addRow(heading(info.title))
                self._add_fields(form, value, path)
            elif path == TIERS:
                form.addRow(table := TierTable(self))
                self._editors[path] = table
                self._updates.append(table.refresh)
            elif info.title and value is not None:
                editor = self._editors[path] = self._editor(info, value, path)
                editor.setAccessibleName(" ".join([*map(str, parent[1:]), info.title]))
                editor.setToolTip(info.description or "")
                if isinstance(editor, QCheckBox):
                    form.addRow(editor)
                else:
                    form.addRow(info.title, editor)

    def _switches(self) -> list[tuple[ValuePath, str, Switch]]:
        files = self.document.project.outline.files
        return [(path, name, each) for path, file in files.items() for name, each in file.switches.items()]

    def _add_flow(self, form: QFormLayout) -> None:
        project = self.document.project
        if project.outline.modules or self._switches():
            form.addRow(heading("Features"))
        for name, module in project.outline.modules.items():
            box = self._editors["modules", name, "on"] = self._box(
                module.title or name, ("modules", name, "on")
            )
            box.setAccessibleName(module.title or name)
            box.setToolTip(module.about)
            form.addRow(box)
        for file, name, switch in self._switches():
            path = (*file, "switches", name, "value")
            editor = (
                self._choice(switch.title, path, switch.choices)
                if switch.choices
                else self._box(switch.title, path)
            )
            self._editors[path] = editor
            editor.setAccessibleName(switch.title)
            editor.setToolTip(switch.about)
            form.addRow(switch.title if switch.choices else "", editor)
        for name, settings in project.flow.parts.items():
            if isinstance(settings, BaseModel) and name == "reels":
                self._add_fields(form, settings, ("flow", "parts", name))

    def _box(self, title: str, path: ValuePath) -> QCheckBox:
        box = QCheckBox(title)
        box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        box.clicked.connect(lambda: self._edit(title, path, box.isChecked()))
        self._updates.append(lambda: box.setChecked(value_at(self.document.project, path)))
        return box

    def _add_captions(self, form: QFormLayout) -> None:
        form.addRow(heading("Captions"))
        form.addRow(hint("The words that the game chooses. All others are in clips."))
        for key, spec in self.document.project.vocabulary.captions.items():
            title, path = spaced(key).capitalize(), ("captions", "words", key)
            field = self._editors[path] = self._text(title, path, str, str.strip)
            mentions = ", ".join(f"{{{name}}}" for name in spec.mentions)
            field.setAccessibleName(f"caption {key}")
            field.setToolTip(spec.about + (f" It can mention {mentions}." if mentions else ""))
            form.addRow(title, field)

    def _editor(self, info: FieldInfo, value: Any, path: ValuePath) -> QWidget:
        unit = str(info.json_schema_extra.get("unit", "")) if isinstance(info.json_schema_extra, dict) else ""
        title = info.title or ""
        if unit == "money":
            return self._text(title, path, self._write_amounts, lambda text: self._read_amounts(text, value))
        if isinstance(value, bool):
            return self._box(title, path)
        if get_origin(info.annotation) is Literal:
            return self._choice(title, path, get_args(info.annotation))
        if isinstance(value, tuple):
            numbers = self._text(title, path, lambda listed: ", ".join(map(str, listed)), _read_numbers)
            numbers.setPlaceholderText("All")
            return numbers
        if isinstance(value, int | float):
            low = next(rule.ge for rule in info.metadata if isinstance(rule, Ge))
            high = next(rule.le for rule in info.metadata if isinstance(rule, Le))
            step, decimals = (0.1, 2) if info.annotation is float else (1, 0)
            field = NumberField(title, low, high, step=step, decimals=decimals, unit=unit)  # type: ignore[arg-type]
            self._updates.append(lambda: field.set_value(value_at(self.document.project, path)))
            return self.wire(field, lambda number: self._edit(title, path, number))
        return self._text(title, path, str, str.strip)

    def _choice(self, title: str, path: ValuePath, values: tuple[str, ...]) -> QWidget:
        box = Chooser(title)
        box.addItems([value.replace("_", " ").capitalize() for value in values])
        box.activated.connect(lambda row: self._edit(title, path, values[row]))
        self._updates.append(lambda: box.setCurrentIndex(values.index(value_at(self.document.project, path))))
        return box

    def _text(
        self, title: str, path: ValuePath, write: Callable[[Any], str], read: Callable[[str], Any]
    ) -> QLineEdit:
        field = TextField(
            title,
            lambda: write(value_at(self.document.project, path)),
            lambda text: self._edit(title, path, read(text)),
        )
        field.refused.connect(self.document.refused)
        self._updates.append(field.refresh)
        return field

    def _write_amounts(self, value: int | tuple[int, ...]) -> str:
        digits = self.document.project.settings.currency.digits
        return "  ".join(
            digits(each).replace(",", "") for each in (value if isinstance(value, tuple) else [value])
        )

    def _read_amounts(self, text: str, like: object) -> int | list[int]:
        parse = self.document.project.settings.currency.parse
        return (
            sorted({parse(each.rstrip(",;")) for each in text.split()})
            if isinstance(like, tuple)
            else parse(text)
        )

    def _edit(self, title: str, path: ValuePath, value: Any) -> None:
        project = self.document.project
        for orientation in ORIENTATIONS:
            if path[:2] == ("settings", orientation):
                size = project.settings.stage(orientation).model_copy(update={str(path[2]): value})
                self.document.edit("Stage size", resize_stage(project, orientation, size))
                return
        self.document.edit(title, {path: value})
