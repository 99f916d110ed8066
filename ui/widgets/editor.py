"""The kit that editors are built from: a slot to read and write, and controls bound to slots."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from studio.particles.keys import LARGEST
from studio.project.edits import ABSENT, ValuePath, value_at
from studio.project.project import Project
from ui.document import Document
from ui.widgets.chooser import Chooser
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.ease_gallery import EaseButton
from ui.widgets.frame_picker import FramePicker
from ui.widgets.handles import Handles
from ui.widgets.number_field import NumberField
from ui.widgets.text_field import TextField, TypedText

Choices: TypeAlias = Mapping[Any, str]
"""Each value's title."""
Typed = TypeVar("Typed", TextField, TypedText)
Dragged = TypeVar("Dragged", bound=NumberField | Handles | ColourStrip | FramePicker)


@dataclass(frozen=True)
class Slot:
    """A value, or a part of one. Its name is its control's accessible name."""

    name: str
    read: Callable[[], Any]
    write: Callable[[Any], object]

    def part(self, key: str, default: Any = None) -> "Slot":
        def write(value: Any) -> None:
            self.write(
                {name: each for name, each in (self.read() | {key: value}).items() if each is not ABSENT}
            )

        return Slot(f"{self.name} {key}", lambda: self.read().get(key, default), write)

    def item(self, index: int) -> "Slot":
        def write(value: Any) -> None:
            items = self.read()
            self.write([*items[:index], *([] if value is ABSENT else [value]), *items[index + 1 :]])

        return Slot(f"{self.name} {index + 1}", lambda: self.read()[index], write)

    def seen_as(self, shown: Callable[[Any], Any], stored: Callable[[Any], Any], suffix: str = "") -> "Slot":
        name = f"{self.name} {suffix}".strip()
        return Slot(name, lambda: shown(self.read()), lambda value: self.write(stored(value)))


def listed(names: Collection[str], **first: Any) -> dict[Any, str]:
    """Choices that are their own titles, after those that `first` gives by title."""
    return {value: title.replace("_", " ") for title, value in first.items()} | {each: each for each in names}


class Controls:
    """Makes controls that are bound to slots. `refresh` shows each one its value, and builds nothing."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._updates: list[Callable[[], object]] = []

    @property
    def project(self) -> Project:
        return self._document.project

    def refresh(self) -> None:
        for update in self._updates:
            update()

    def on_refresh(self, update: Callable[[], object]) -> None:
        self._updates.append(update)

    def follow(self, slot: Slot, show: Callable[[Any], object]) -> None:
        self.on_refresh(lambda: show(slot.read()))

    def at_path(self, name: str, path: ValuePath, undo_text: str = "") -> Slot:
        return Slot(
            name,
            lambda: value_at(self.project, path),
            lambda value: self._document.edit(undo_text or name, {path: value}),
        )

    def bind(self, control: Dragged, slot: Slot, show: Callable[[Any], object]) -> Dragged:
        control.edited.connect(slot.write)
        control.drag_began.connect(self._document.begin_drag)
        control.drag_ended.connect(self._document.end_drag)
        self.follow(slot, show)
        return control

    def number(
        self,
        slot: Slot,
        low: float = -LARGEST,
        high: float = LARGEST,
        step: float = 1,
        decimals: int = 2,
        unit: str = "",
    ) -> NumberField:
        field = NumberField(slot.name, low, high, step=step, decimals=decimals, unit=unit)
        field.setMinimumWidth(36)
        field.refused.connect(self._document.refused)
        return self.bind(field, slot, field.set_value)

    def switch(self, slot: Slot, text: str) -> QCheckBox:
        box = QCheckBox(text.replace("&", "&&"))
        box.setAccessibleName(slot.name)
        box.clicked.connect(lambda: slot.write(box.isChecked()))
        self.follow(slot, box.setChecked)
        return box

    def choice(self, slot: Slot, titles: Choices) -> Chooser:
        box, values = Chooser(slot.name), list(titles)
        box.addItems(list(titles.values()))
        box.activated.connect(lambda index: values[index] == slot.read() or slot.write(values[index]))
        self.follow(slot, lambda value: box.setCurrentIndex(values.index(value)))
        return box

    def ease(self, slot: Slot) -> EaseButton:
        button = EaseButton(slot.name)
        button.chosen.connect(slot.write)
        self.follow(slot, button.show_ease)
        return button

    def text(self, slot: Slot) -> TextField:
        """The slot may refuse what was typed by raising `InputError`."""
        return self._typed(TextField(slot.name), slot)

    def paragraph(self, slot: Slot) -> TypedText:
        return self._typed(TypedText(slot.name), slot)

    def _typed(self, field: Typed, slot: Slot) -> Typed:
        field.edited.connect(lambda text: self._document.attempt(lambda: slot.write(text), slot.name))
        self.follow(slot, lambda value: field.show_text(str(value)))
        return field


class Editor(Controls, QWidget):
    """Lines of controls."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)

    def line(self, *parts: QWidget | str | None, grow: QWidget | None = None) -> None:
        """Text is a caption, and None is a gap that takes the spare room."""
        row = QHBoxLayout()
        row.setSpacing(4)
        for part in parts:
            if part is None:
                row.addStretch(1)
            elif isinstance(part, str):
                row.addWidget(QLabel(part, objectName="hint", textFormat=Qt.TextFormat.PlainText))
            else:
                row.addWidget(part, int(part is grow or (grow is None and isinstance(part, NumberField))))
        self._column.addLayout(row)
