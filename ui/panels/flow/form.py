"""A form for part of the flow. Its expressions are picked from a real round, and show their values."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from studio.flow.expression_offers import helps, shown
from studio.flow.functions import functions_of
from studio.project.changes.flow_steps import change_flow, phases_at
from studio.project.cue_terms import MAX_MS
from studio.project.edits import ABSENT, Changes, ValuePath
from studio.project.flow.expression import compiled, durations_in, is_duration
from studio.project.flow.expression_text import operands_of, stored, with_operand, written
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from studio.project.project import Project
from ui.panels.flow.picker import Picker, Wanted
from ui.panels.flow.words import spoken
from ui.widgets import pieces
from ui.widgets.editor import Slot
from ui.widgets.field_form import FieldForm
from ui.widgets.menus import LiveMenu, menu_button
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_DEEPEST, _MOST_OPERANDS = 2, 5
_OPERAND_KINDS = {"place": "place", "middle": "place", "list": "list", "amount": "money", "win": "money"}
_NUMBERS = ("index", "count", "apart", "across", "down", "hundredths", "number")


class FlowForm(FieldForm):
    caption_width = 84

    def __init__(self, bench: Workbench, at: StepPath) -> None:
        """Its values are those before the step `at`."""
        super().__init__(bench)
        self.editing, self.at = bench.flow_editing, at
        self._readings: list[Callable[[], None]] = []

    def show_values(self) -> None:
        for reading in self._readings:
            reading()

    def write(self, text: str, changes: Changes) -> None:
        self.editing.edit(text, lambda project: change_flow(project, changes))

    def slot(self, name: str, *path: str | int) -> Slot:
        return Slot(
            name,
            lambda: self.stored(*path),
            lambda new: None if self.is_stale else self.write(f"Set {name}", {path: new}),
        )

    def field(
        self, path: ValuePath, name: str, choices: Mapping[Any, str] | None = None, prefix: str = ""
    ) -> None:
        """A row for a model's field, from its description."""
        info = type(self.stored(*path)).model_fields[name]
        title = info.title or spoken(name)
        slot = self.slot(f"{prefix} {title}".strip(), *path, name)
        control: QWidget
        if title == "About":
            control = self.paragraph(slot)
        else:
            control = self.choice(slot, choices) if choices else self.control(slot, name, info)
        control.setToolTip(about := info.description or "")
        if isinstance(control, QCheckBox):
            control.setText(title)
            title = ""
        self.row(title, control, about=about)

    def name(self, title: str, name: str, rename: Callable[[Project, str], Any]) -> QWidget:
        """A field whose edit is more than one value's. It is made again with the new name."""

        def write(typed: str) -> None:
            if not self.is_stale:
                self.editing.edit(f"Rename {name}", lambda project: rename(project, "_".join(typed.split())))

        return self.text(Slot(title, lambda: name, write))

    def links(self, found: dict[str, StepPath]) -> None:
        for title, path in found.items():
            self.line(
                tool_button(
                    f"Open {title}", partial(self.editing.select, path), "mdi6.chevron-right", title[:48]
                ),
                None,
            )

    def note(self, words: str = "", style: str = "about", indent: bool = False) -> QLabel:
        label = pieces.text(words, style)
        label.setContentsMargins(self.caption_width + 8 if indent else 0, 0, 0, 2)
        self._column.addWidget(label)
        return label

    def expression(
        self,
        title: str,
        path: ValuePath,
        wanted: Wanted,
        empty: Any = ABSENT,
        about: str = "",
        default: Any = ABSENT,
        caption: QWidget | None = None,
        after: QWidget | None = None,
        name: str = "",
    ) -> None:
        """`empty` is stored for an empty field, and `default` is what then holds."""
        own = self.slot(name or title, *path)

        def read() -> str:
            value = default if (found := own.read()) is ABSENT else found
            return "" if value is ABSENT or (value is empty and wanted.blank is not None) else written(value)

        slot = Slot(own.name, read, lambda text: own.write(stored(text) if text.strip() else empty))
        self._expression(title, slot, wanted, about, 0, caption, after)

    def _expression(
        self,
        title: str,
        slot: Slot,
        wanted: Wanted,
        about: str,
        depth: int,
        caption: QWidget | None = None,
        after: QWidget | None = None,
    ) -> None:
        def fill(menu: LiveMenu) -> None:
            Picker(self.bench, self.window(), self.at, wanted, slot.read(), slot.write).fill(menu)

        field = self.text(slot.seen_as(str, partial(self._as_meant, wanted.kind, depth)))
        field.setPlaceholderText(wanted.blank or "")
        field.setToolTip(about)
        pick = menu_button(f"Pick {slot.name}", fill, "mdi6.menu-down")
        pick.setObjectName("chip")
        pick.setStyleSheet("padding: 1px;")
        durations = self.depends_on(lambda: [*dict.fromkeys(durations_in(slot.read()))])
        is_one = self.depends_on(lambda: is_duration(slot.read()))
        lengths = {} if depth and not is_one else {each: self.duration(each, self.at) for each in durations}
        controls = [field, *(lengths.values() if is_one else ()), pick, *filter(None, [after])]
        if caption:
            caption.setFixedWidth(self.caption_width)
            self.line(caption, *controls, grow=field)
        else:
            self.row("    " * depth + title, *controls, about=about)
        if not is_one:
            self._readings.append(partial(self._show_value, self.note(indent=True), slot, wanted.kind))
            for each, length in lengths.items():
                self.row(f"    {each}", length)
            if depth < _DEEPEST:
                self._operands(slot, depth + 1)

    def _as_meant(self, kind: str, depth: int, typed: str) -> str:
        """Words that are typed where words are wanted need no quotes."""
        if kind not in ("text", "symbol", "layer", *["any"] * bool(depth)) or not typed.strip():
            return typed
        made, visit = compiled(typed), self.editing.visit(self.at)
        known = {*self.project.outline.variables, *(visit.playing.values if visit else made.reads)}
        has_code = bool(
            re.search(r"^'|\w[(\[]|\+ *'", typed) or (set(typed) & set("._") and not made.mistake)
        )
        return repr(typed) if not has_code and (made.mistake or made.reads - known) else typed

    def _operands(self, slot: Slot, depth: int) -> None:
        """A row for each thing that a function or an operator works on, so that each can be picked."""

        def shape() -> tuple[str, tuple[str, ...]]:
            return (found := operands_of(slot.read())).function, found.joints

        def write(number: int, text: str) -> None:
            if shape() != (function, joints):  # Its row is about to go.
                self._document.refused.emit(f"{text} was not used, since {slot.name} has changed.")
                return
            try:
                slot.write(with_operand(slot.read(), number, text))
            except StepFault as fault:
                self._document.refused.emit(f"{text}: {fault.cause}")

        function, joints = self.depends_on(shape)
        if not 2 <= (count := len(joints)) <= _MOST_OPERANDS:
            return
        known = helps(functions_of(self.project.outline)).get(function)
        titles = known.arguments if known else joints
        for number in range(count):
            title = titles[min(number, len(titles) - 1)]
            kind = (
                "number"
                if title in _NUMBERS
                else "flag"
                if title in ("if", "and", "or")
                else _OPERAND_KINDS.get(title, "any")
            )
            read = partial(lambda own: operands_of(slot.read()).texts[own], number)
            operand = Slot(f"{slot.name} {title if known else number + 1}", read, partial(write, number))
            self._expression(title, operand, Wanted(kind), known.about if known else "", depth)

    def duration(self, name: str, at: StepPath) -> QWidget:
        phases = self.depends_on(
            lambda: [p for p in phases_at(self.project, at) if name in self.project.timing.of(p).durations]
        )
        if not phases:
            return QLabel("in no phase", objectName="error")
        slot = self.at_path(name, ("timing", "phases", phases[0], "durations", name), f"Set {name}")
        field = self.number(slot, 0, MAX_MS, 5, 3, "ms")
        field.setToolTip(f"In the timing table's row for {phases[0]}")
        field.setMinimumWidth(72)
        return field

    def _show_value(self, label: QLabel, slot: Slot, kind: str) -> None:
        text, style, words = slot.read(), "about", ""
        visit = self.editing.visit(self.at) if self.at in self.editing.stays else None
        try:
            if text and visit:
                words = shown(visit.value(text), kind, self.project.settings.currency, 70)
                words = "" if words == text else f"= {words}"
            elif text and (mistake := compiled(text).mistake):
                raise StepFault(mistake)
        except StepFault as fault:
            style, words = "error", fault.cause.removeprefix(f"{text.strip()}: ")
        label.setObjectName("reading" if style == "about" else style)
        label.setAccessibleName(f"Value of {slot.name}")
        label.style().polish(label)
        label.setText(words)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        label.setVisible(bool(words))

    def parameters(self, path: ValuePath, clip: str, prefix: str = "") -> None:
        """A row for each of a clip's, in the table `given` of what is at `path`."""
        found = self.depends_on(
            lambda: self.project.clips[clip].parameters if clip in self.project.clips else {}
        )
        for name, each in found.items():
            is_games = name in ("amount", "bet", "width", "height")
            blank = "the game's own" if is_games else f"its sample, {each.sample}"
            wanted, title = Wanted(each.type, blank=blank), spoken(name)
            self.expression(
                title, (*path, "given", name), wanted, about=each.about, name=f"{prefix} {title}".strip()
            )
