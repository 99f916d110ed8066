"""What the forms for a clip and for its layers share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from studio.project.cue_terms import MAX_MS
from studio.project.edits import ABSENT, Changes
from studio.project.project import Project
from ui.panels.clips.layer_actions import LayerActions
from ui.widgets.editor import Slot, listed
from ui.widgets.field_form import FieldForm
from ui.widgets.forms import side_by_side
from ui.widgets.pieces import tool_button
from ui.widgets.text_field import TextField
from ui.workbench import Workbench

Work = Callable[[Project, str], Changes]
_A_TIME = "At a time"


class OpenClipForm(FieldForm):
    """For part of the open clip."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        assert bench.clip_editing.name
        self.does, self.clip_name = LayerActions(bench), bench.clip_editing.name

    @property
    def is_stale(self) -> bool:
        return self.stored() is ABSENT or self.bench.clip_editing.name != self.clip_name or super().is_stale

    def stored(self, *path: str | int) -> Any:
        return super().stored("clips", self.clip_name, *path)

    def slot(self, name: str, *path: str | int) -> Slot:
        def write(value: Any) -> None:
            if not self.is_stale:
                self.does.edit(f"Set {name}", lambda _, clip: {("clips", clip, *path): value})

        return Slot(name, lambda: self.stored(*path), write)

    def text(self, slot: Slot) -> TextField:
        """Typing is committed as the form goes, by when another clip may be open."""
        return super().text(
            Slot(slot.name, slot.read, lambda typed: None if self.is_stale else slot.write(typed))
        )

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
