"""A page of the Settings panel: a form whose editors are built from the models' own field descriptions."""

import html
import re
from collections.abc import Callable
from typing import Any, ClassVar, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from studio.base.errors import InputError
from studio.project.edits import Changes, ValuePath, value_at
from studio.project.flow.files import FlowFile
from studio.project.project import Project
from ui.widgets.editor import Controls, Slot
from ui.widgets.forms import heading, new_form
from ui.widgets.menus import Fill, LiveMenu
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import replace_content

_UNBOUNDED = 10**9
_AUTO = "auto"
_WIDEST_LABEL = 160
_MENU_BUTTON = """
QPushButton#plain { padding-right: 20px; }
QPushButton::menu-indicator { subcontrol-position: right center; right: 6px; }
"""


def _read_numbers(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise InputError(f"{text.strip()!r} is not a list of whole numbers; write it as in 1, 3, 5")
    return sorted(set(map(int, words)))


class _AutoField(NumberField):
    """Its 0 leaves the choice to the studio."""

    def _written(self, value: float) -> str:
        return super()._written(value) if value else _AUTO.capitalize()

    def _parse_number(self, text: str) -> float:
        return 0 if text.strip().lower() in ("", _AUTO) else super()._parse_number(text)


def _number_field(name: str, info: FieldInfo) -> NumberField:
    low = next((rule.ge for rule in info.metadata if hasattr(rule, "ge")), -_UNBOUNDED)
    high = next((rule.le for rule in info.metadata if hasattr(rule, "le")), _UNBOUNDED)
    step, decimals = (0.01 if high - low <= 2 else 0.5, 2) if info.annotation is float else (1, 0)
    kind = _AutoField if _unit_of(info).startswith(_AUTO) else NumberField
    return kind(
        name, low, high, step=step, decimals=decimals, unit=_unit_of(info).removeprefix(_AUTO).strip()
    )


def _unit_of(info: FieldInfo) -> str:
    return str(info.json_schema_extra.get("unit", "")) if isinstance(info.json_schema_extra, dict) else ""


class Page:
    title: ClassVar[str]

    def __init__(self, panel: Panel) -> None:
        self.panel, self.document = panel, panel.document
        self.area = panel.add_scroll_area()
        self.area.hide()
        self.controls = Controls(self.document)
        self.editors: dict[ValuePath, QWidget] = {}
        self._rows: object = None

    @property
    def project(self) -> Project:
        return self.document.project

    def rows(self) -> object:
        """All that decides which rows it has."""
        raise NotImplementedError

    def build(self, form: QFormLayout) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if (rows := self.rows()) != self._rows:
            self._rows, self.controls, self.editors = rows, Controls(self.document), {}
            body, form = new_form()
            self.build(form)
            replace_content(self.area, body)
        self.controls.refresh()

    def editor_of(self, path: ValuePath) -> QWidget | None:
        self.refresh()
        return self.editors.get(path)

    def change(self, text: str, changes: Callable[[Project], Changes]) -> bool:
        return bool(self.document.attempt(lambda: self.document.edit(text, changes(self.project)), text))

    def edit(self, title: str, path: ValuePath, value: Any) -> None:
        self.document.edit(title, {path: value})

    def add_fields(self, form: QFormLayout, model: BaseModel, parent: ValuePath, within: str = "") -> None:
        """Fields without a title are not the user's to edit."""
        for name, info in type(model).model_fields.items():
            value, path = getattr(model, name), (*parent, name)
            if info.title and isinstance(value, BaseModel):
                form.addRow(heading(info.title))
                self.add_fields(form, value, path, f"{within}{name} ")
            elif table := self.table(path):
                form.addRow(table)
            elif info.title and (editor := self._editor(info, value, path)):
                self._add(form, info.title, editor, path, info.description or "", within)

    def table(self, path: ValuePath) -> QWidget | None:
        """For a value that is more than one field."""
        return None

    def add_switches(self, form: QFormLayout, file: FlowFile, parent: ValuePath) -> None:
        for name, switch in file.switches.items():
            path, title = (*parent, "switches", name, "value"), switch.title
            editor = self._choice(title, path, switch.choices) if switch.choices else self.box(title, path)
            self._add(form, title, editor, path, switch.about)

    def _add(
        self, form: QFormLayout, title: str, editor: QWidget, path: ValuePath, tip: str, within: str = ""
    ) -> None:
        self.editors[path] = editor
        editor.setAccessibleName(within + title)
        editor.setToolTip(plain_tip(tip))
        if isinstance(editor, QCheckBox):
            form.addRow(editor)
        else:
            form.addRow(plain_label(title), editor)

    def _editor(self, info: FieldInfo, value: Any, path: ValuePath) -> QWidget | None:
        unit, title = _unit_of(info), info.title or ""
        if unit == "money":
            return self.text(title, path, self._write_amounts, lambda text: self._read_amounts(text, value))
        if unit == "ease":
            return self.controls.ease(self.slot(title, path))
        if isinstance(value, bool):
            return self.box(title, path)
        if get_origin(info.annotation) is Literal:
            return self._choice(title, path, get_args(info.annotation))
        if isinstance(value, tuple) and all(isinstance(each, int) for each in value):
            numbers = self.text(title, path, lambda listed: ", ".join(map(str, listed)), _read_numbers)
            numbers.setPlaceholderText("All")
            return numbers
        if isinstance(value, int | float):
            return self.number(title, info, path)
        return self.text(title, path, str, str.strip) if isinstance(value, str) else None

    def slot(self, title: str, path: ValuePath) -> Slot:
        return Slot(title, lambda: value_at(self.project, path), lambda value: self.edit(title, path, value))

    def number(self, title: str, info: FieldInfo, path: ValuePath) -> NumberField:
        field = _number_field(title, info)
        field.refused.connect(self.document.refused)
        return self.controls.bind(field, self.slot(title, path), field.set_value)

    def box(self, title: str, path: ValuePath) -> QCheckBox:
        box = self.controls.switch(self.slot(title, path), title)
        box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return box

    def _choice(self, title: str, path: ValuePath, values: tuple[str, ...]) -> QWidget:
        titles = {value: str(value).replace("_", " ").capitalize() for value in values}
        return self.controls.choice(self.slot(title, path), titles)

    def text(
        self, title: str, path: ValuePath, shown: Callable[[Any], str], stored: Callable[[str], Any]
    ) -> QLineEdit:
        return self.controls.text(self.slot(title, path).seen_as(shown, stored))

    def _write_amounts(self, value: int | tuple[int, ...]) -> str:
        digits = self.project.settings.currency.digits
        return "  ".join(
            digits(each).replace(",", "") for each in (value if isinstance(value, tuple) else [value])
        )

    def _read_amounts(self, text: str, like: object) -> int | list[int]:
        parse = self.project.settings.currency.parse
        return (
            sorted({parse(each.rstrip(",;")) for each in text.split()})
            if isinstance(like, tuple)
            else parse(text)
        )


def plain_label(words: str) -> QLabel:
    """For words that a module's author chose, however many."""
    label = QLabel(textFormat=Qt.TextFormat.PlainText)
    label.setText(label.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _WIDEST_LABEL))
    return label


def plain_tip(words: str) -> str:
    return words and f"<p>{html.escape(words)}</p>"


def drop_down(title: str, fill: Fill) -> QPushButton:
    made = QPushButton(title, objectName="plain", accessibleName=title, focusPolicy=Qt.FocusPolicy.TabFocus)
    made.setStyleSheet(_MENU_BUTTON)
    made.setMenu(LiveMenu(made, fill))
    return made
