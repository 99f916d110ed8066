"""Forms whose controls are made from the models' fields."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from studio.project.clips.parameters import Bound
from studio.project.cue_terms import MAX_MS
from studio.project.edits import Changes, ValuePath, value_at
from studio.project.project import Project
from ui.panels.clips.layer_actions import LayerActions
from ui.panels.emitter.editor import Editor, Slot, tool_button
from ui.widgets.chooser import Chooser
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.forms import heading, side_by_side
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench

CAPTION_WIDTH = 74
FAR = 100_000
Choices = Mapping[Any, str]
Special = Choices | Callable[[Slot], QWidget] | None
"""For a field: what it may be, or what makes its control. None leaves it out."""

Work = Callable[[Project, str], Changes]
_A_TIME = "At a time"
_TITLES = {"color": "Colour", "asset": "Picture", "key": "Sound", "fast": "Fast Play"}


def listed(names: Collection[str], **first: Any) -> dict[Any, str]:
    """Choices that are their own titles, after those that `first` gives by title."""
    return {value: title.replace("_", " ") for title, value in first.items()} | {each: each for each in names}


def title_of(field: str) -> str:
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
        super().__init__(bench)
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
        raise NotImplementedError

    def slot(self, name: str, *path: str | int) -> Slot:
        raise NotImplementedError

    def assets(self, kind: str) -> list[str]:
        keys: list[str] = self.depends_on(lambda: self._document.project.asset_keys(kind))
        return sorted(keys, key=str.casefold)

    def stage_layers(self) -> list[str]:
        names: list[str] = self.depends_on(lambda: [*self._document.project.layout.layers])
        return names

    def section(self, title: str, *buttons: QWidget) -> None:
        self.line(heading(title), None, *buttons)

    def row(self, title: str, *controls: QWidget, about: str = "") -> None:
        caption = QLabel(title, objectName="hint", toolTip=about, textFormat=Qt.TextFormat.PlainText)
        caption.setFixedWidth(self.caption_width)
        self.line(caption, *controls, grow=controls[0])

    def choice(self, slot: Slot, titles: Choices) -> Chooser:
        """What the file holds is always among them."""
        other = self.depends_on(lambda: [] if slot.read() in titles else [slot.read()])
        return super().choice(slot, {**titles, **{each: str(each) for each in other}})

    def text(self, slot: Slot) -> QLineEdit:
        """Text that is being typed is left alone, though the playhead moves."""

        def read() -> str:
            return field.text() if field.isModified() else str(slot.read())

        field = super().text(Slot(slot.name, read, slot.write))
        update = self._updates.pop()
        self._updates.append(lambda: field.text() == read() or update())
        field.setAcceptDrops(False)
        field.setMinimumWidth(40)
        return field

    def colour(self, slot: Slot) -> ColourStrip:
        strip = ColourStrip(slot.name, gradient=False)
        strip.setFixedHeight(22)
        as_list = slot.seen_as(lambda text: [int(text[1:], 16)], lambda colours: f"#{colours[0]:06x}")
        return self.bind(strip, as_list, strip.show_colours)

    def fields(self, prefix: str, path: ValuePath, **specials: Special) -> None:
        """A row for each field of the model at the clip's `path`. `prefix` starts the controls' names."""
        for name, info in type(self.stored(*path)).model_fields.items():
            if (special := specials.get(name, ...)) is None:
                continue
            slot = self.slot(f"{prefix} {title_of(name).lower()}", *path, name)
            control: QWidget
            if isinstance(special, Mapping):
                control = self.choice(slot, special)
            else:
                control = special(slot) if callable(special) else self.control(slot, name, info)
            control.setToolTip(about := (info.description or "").replace("null", "Off"))
            self.row(title_of(name), control, about=about)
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


class Form(FieldForm):
    """For part of the open clip."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        assert bench.clip_editing.name
        self.does, self.clip_name = LayerActions(bench), bench.clip_editing.name

    def stored(self, *path: str | int) -> Any:
        return value_at(self._document.project, ("clips", self.clip_name, *path))

    def slot(self, name: str, *path: str | int) -> Slot:
        def write(value: Any) -> None:
            if not self.is_stale:
                self.does.edit(f"Set {name}", lambda _, clip: {("clips", clip, *path): value})

        return Slot(name, lambda: self.stored(*path), write)

    @property
    def project(self) -> Project:
        return self._document.project

    def moment(self, slot: Slot, marks: list[str], **others: Any) -> QWidget:
        """A mark, or a time."""
        is_time = self.depends_on(lambda: isinstance(slot.read(), int | float))
        which = slot.seen_as(
            lambda value: _A_TIME if is_time else value,
            lambda chosen: round(self.bench.clip_editing.key_ms) if chosen == _A_TIME else chosen,
            "mark",
        )
        chooser = self.choice(which, listed([_A_TIME, *marks], **others))
        return side_by_side(chooser, self.time(slot)) if is_time else side_by_side(chooser)

    def time(self, slot: Slot) -> QWidget:
        field = self.number(slot, 0, MAX_MS, 5, 2, "ms")
        field.setFixedWidth(72)
        return field

    def button(self, title: str, glyph: str, work: Work, text: str = "") -> QWidget:
        return tool_button(title, partial(self.does.edit, title, work), glyph, text)

    def remover(self, name: str, work: Work) -> QWidget:
        return self.button(f"Remove {name}", "mdi6.close", work)
