"""The kit that editors are built from: a slot to read and write, and controls bound to slots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.art.picture import Sheet
from studio.particles.fields import Field
from studio.particles.keys import KEYS, LARGEST
from studio.particles.preset import Preset
from studio.project.edits import ABSENT
from ui.style.theme import icon
from ui.widgets.chooser import Chooser
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.frame_picker import FramePicker
from ui.widgets.handles import Handles
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench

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


@dataclass(frozen=True)
class Context:
    """What an editor may know beyond its own value."""

    bench: Workbench
    preset_name: str
    field: Field
    whole: Slot
    """The whole preset as plain data, for edits that reach several keys."""

    @property
    def preset(self) -> Preset:
        return self.bench.document.project.presets[self.preset_name]

    @property
    def sheet(self) -> Sheet:
        return self.bench.document.media.sheet(self.preset.texture)

    @property
    def limits(self) -> tuple[float, float]:
        key = KEYS[self.field.key]
        return key.low, key.high


def tool_button(name: str, action: Callable[[], object], glyph: str = "", text: str = "") -> QToolButton:
    button = QToolButton(text=text.replace("&", "&&"), toolTip="" if text else name)
    button.setAccessibleName(name)
    button.setObjectName("chip" if text else "flat")
    if glyph:
        button.setIcon(icon(glyph))
    if text:
        button.setToolButtonStyle(
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon if glyph else Qt.ToolButtonStyle.ToolButtonTextOnly
        )
    button.clicked.connect(lambda: action())
    return button


class Editor(QWidget):
    """Lines of controls. `refresh` shows each one its slot's value, and builds nothing."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document = bench.document
        self._updates: list[Callable[[], object]] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)

    def refresh(self) -> None:
        for update in self._updates:
            update()

    def follow(self, slot: Slot, show: Callable[[Any], object]) -> None:
        self._updates.append(lambda: show(slot.read()))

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

    def choice(self, slot: Slot, titles: Mapping[Any, str]) -> Chooser:
        box, values = Chooser(slot.name), list(titles)
        box.addItems(list(titles.values()))
        box.activated.connect(lambda index: values[index] == slot.read() or slot.write(values[index]))
        self.follow(slot, lambda value: box.setCurrentIndex(values.index(value)))
        return box

    def text(self, slot: Slot) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(slot.name)

        def commit() -> None:
            if field.isModified():
                field.setModified(False)
                slot.write(field.text())
                field.clearFocus()

        def show(text: str) -> None:
            field.setText(text)
            field.setCursorPosition(0)  # Or a long text would show only its end.

        field.editingFinished.connect(commit)
        self.follow(slot, show)
        return field
