"""Forms whose controls are made from the models' fields, and the panel that shows one."""

from collections.abc import Callable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QWidget

from studio.project.clips.parameters import Bound
from studio.project.edits import ValuePath, value_at
from ui.widgets.chooser import Chooser
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.editor import Choices, Editor, Slot
from ui.widgets.forms import heading, hint, side_by_side
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import replace_content
from ui.workbench import Workbench

CAPTION_WIDTH = 74
FAR = 100_000
Special = Choices | Callable[[Slot], QWidget] | None
"""For a field: what it may be, or what makes its control. None leaves it out."""
_TITLES = {"color": "Colour", "asset": "Picture", "key": "Sound", "fast": "Fast Play"}


def _title_of(field: str) -> str:
    return _TITLES.get(field) or field.removesuffix("_ms").replace("_", " ").capitalize()


def _parts(annotation: Any) -> Iterator[Any]:
    """The types of a union, and the constraints on them."""
    if get_origin(annotation) in (Union, UnionType, Annotated):
        for each in get_args(annotation):
            yield from _parts(each)
    else:
        yield from annotation.metadata if isinstance(annotation, FieldInfo) else [annotation]


class FieldForm(Editor):
    """What decides which controls it has is asked through `depends_on`, so that it knows when it is stale."""

    caption_width = CAPTION_WIDTH

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.document)
        self.bench = bench
        self._shape: list[tuple[Callable[[], Any], Any]] = []
        self.setContentsMargins(10, 4, 6, 10)
        self._column.setSpacing(3)

    @property
    def is_stale(self) -> bool:
        return any(read() != value for read, value in self._shape)

    def depends_on(self, read: Callable[[], Any]) -> Any:
        self._shape.append((read, value := read()))
        return value

    def finish(self) -> None:
        self._column.addStretch(1)

    def stored(self, *path: str | int) -> Any:
        return value_at(self.project, path)

    def slot(self, name: str, *path: str | int) -> Slot:
        raise NotImplementedError

    def assets(self, kind: str) -> list[str]:
        keys: list[str] = self.depends_on(lambda: self.project.asset_keys(kind))
        return sorted(keys, key=str.casefold)

    def stage_layers(self) -> list[str]:
        names: list[str] = self.depends_on(lambda: [*self.project.layout.layers])
        return names

    def section(self, title: str, *buttons: QWidget) -> None:
        self._column.addSpacing(8)
        (label := heading(title)).setStyleSheet("padding: 0;")  # Level with its buttons.
        self.line(label, None, *buttons)

    def advise(self, words: str) -> None:
        self.line(advice := hint(words), grow=advice)

    def row(self, title: str, *controls: QWidget, about: str = "") -> None:
        caption = QLabel(title, objectName="hint", toolTip=about, textFormat=Qt.TextFormat.PlainText)
        caption.setFixedWidth(self.caption_width)
        self.line(caption, *controls, grow=controls[0])

    def choice(self, slot: Slot, titles: Choices) -> Chooser:
        """What the file holds is always among them."""
        other = self.depends_on(lambda: [] if slot.read() in titles else [slot.read()])
        return super().choice(slot, {**titles, **{each: str(each) for each in other}})

    def colour(self, slot: Slot) -> ColourStrip:
        strip = ColourStrip(slot.name, gradient=False)
        strip.setFixedHeight(22)
        as_list = slot.seen_as(lambda text: [int(text[1:], 16)], lambda colours: f"#{colours[0]:06x}")
        return self.bind(strip, as_list, strip.show_colours)

    def fields(self, prefix: str, path: ValuePath, **specials: Special) -> None:
        """A row for each field of the model at `path`. `prefix` starts the controls' names."""
        for name, info in type(self.stored(*path)).model_fields.items():
            if (special := specials.get(name, ...)) is None:
                continue
            slot = self.slot(f"{prefix} {_title_of(name).lower()}", *path, name)
            control: QWidget
            if isinstance(special, Mapping):
                control = self.choice(slot, special)
            else:
                control = special(slot) if callable(special) else self.control(slot, name, info)
            control.setToolTip(about := (info.description or "").replace("null", "Off"))
            self.row(_title_of(name), control, about=about)
            if isinstance(slot.read(), BaseModel) and not isinstance(slot.read(), Bound) and special is ...:
                self.fields(slot.name, (*path, name))

    def control(self, slot: Slot, name: str, info: FieldInfo) -> QWidget:
        parts = [*_parts(info.annotation), *info.metadata]
        if options := [each for part in parts if get_origin(part) is Literal for each in get_args(part)]:
            return self.choice(slot, {each: each.capitalize() for each in options})
        if bool in parts:
            return self.switch(slot, "")
        if any(str(getattr(part, "pattern", "")).startswith("^#") for part in parts):
            return self.colour(slot)
        if str in parts:
            return self.text(slot)
        if float not in parts and int not in parts:
            return self.optional(slot, {})
        lows = [bound for part in parts for bound in (getattr(part, "ge", None),) if bound is not None]
        lows += [part.gt + 0.01 for part in parts if getattr(part, "gt", None) is not None]
        highs = [part.le for part in parts if getattr(part, "le", None) is not None]
        low, high = max(lows, default=-FAR), min(highs, default=FAR)
        unit = "ms" if name.endswith("ms") else ""
        step = 5 if unit else 0.01 if high - low <= 20 and float in parts else 1

        def number(slot: Slot) -> QWidget:
            return self.quantity(slot, low, high, step, 3 if float in parts else 0, unit)

        if NoneType not in parts:
            return number(slot)
        start = info.default if isinstance(info.default, int | float) else min(max(0, low), high)
        box = self.optional(slot, start)
        return side_by_side(box, number(slot)) if slot.read() is not None else box

    def quantity(self, slot: Slot, low: float, high: float, step: float, decimals: int, unit: str) -> QWidget:
        """A number, or what is added to the parameter that it is bound to."""
        if parameter := self.depends_on(lambda: getattr(slot.read(), "parameter", None)):
            return side_by_side(*self.binding(slot, parameter))
        return self.number(slot, low, high, step, decimals, unit)

    def binding(self, slot: Slot, parameter: str) -> tuple[QLabel, NumberField, QLabel, NumberField]:
        def term(name: str, step: float) -> NumberField:
            part = slot.seen_as(
                lambda bound: getattr(bound, name), lambda new: dict(slot.read()) | {name: new}, name
            )
            return self.number(part, -FAR, FAR, step, 4)

        named = QLabel(f"{parameter} ×", textFormat=Qt.TextFormat.PlainText)
        return named, term("times", 0.01), QLabel("+"), term("plus", 1)

    def optional(self, slot: Slot, start: Any, text: str = "") -> QWidget:
        """A tick box that gives the field `start`, or nothing."""
        self.depends_on(lambda: slot.read() is None)
        given = slot.seen_as(lambda value: value is not None, lambda on: start if on else None, "is set")
        return self.switch(given, text)


class FormPanel(Panel):
    """A title over a form, which is built again when it is stale or is about something else."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.form: FieldForm | None = None
        self._about: object = None
        self.title = QLabel(objectName="title", textFormat=Qt.TextFormat.PlainText, minimumWidth=1)
        self.head = QHBoxLayout()
        self.head.setContentsMargins(10, 6, 6, 4)
        self.head.addWidget(self.title, 1)
        self.column.addLayout(self.head)
        self.area = self.add_scroll_area()
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def subject(self) -> object:
        raise NotImplementedError

    def build(self) -> FieldForm:
        raise NotImplementedError

    @property
    def is_stale(self) -> bool:
        return self.form is None or self.subject() != self._about or self.form.is_stale

    def refresh(self) -> None:
        if self.is_stale:
            self._rebuild(self.subject() == self._about)
        assert self.form
        self.form.refresh()

    def _rebuild(self, same: bool) -> None:
        """The keyboard stays in the field that it was in."""
        focused = QApplication.focusWidget()
        name = focused.accessibleName() if same and focused and self.isAncestorOf(focused) else ""
        if focused and self.area.isAncestorOf(focused):
            self.area.setFocus()  # That may commit typing, and so come here again. It must do so first.
        self._about, self.form = self.subject(), self.build()
        replace_content(self.area, self.form, keep_place=same)
        for each in self.form.findChildren(QWidget) if name else ():
            if each.accessibleName() == name:
                each.setFocus()
