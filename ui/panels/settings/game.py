"""The page for the whole game: its name, money, stages, tiers, switches and captions."""

from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from studio.project.changes.resize import resize_stage
from studio.project.changes.tiers import TIERS
from studio.project.cue_words import spaced
from studio.project.edits import ABSENT, ValuePath
from studio.project.settings import ORIENTATIONS
from ui.panels.settings.page import Page, plain_label, plain_tip
from ui.panels.settings.tier_table import TierTable
from ui.widgets.forms import heading, hint


class GamePage(Page):
    title = "Game"

    def rows(self) -> object:
        switches = {name: (each.title, each.choices) for name, each in self.project.flow.switches.items()}
        return switches, self.project.vocabulary.captions

    def build(self, form: QFormLayout) -> None:
        self.add_fields(form, self.project.settings, ("settings",))
        if self.project.flow.switches:
            form.addRow(heading("Switches"))
            self.add_switches(form, self.project.flow, ("flow",))
        if self.project.vocabulary.captions:
            self._add_captions(form)

    def table(self, path: ValuePath) -> QWidget | None:
        if path != TIERS:
            return None
        table = self.editors[path] = TierTable(self)
        self.controls.on_refresh(table.refresh)
        return table

    def _add_captions(self, form: QFormLayout) -> None:
        form.addRow(heading("Captions"))
        form.addRow(hint("The words that the game chooses. All others are in clips."))
        for key, spec in self.project.vocabulary.captions.items():
            title, path = spaced(key).capitalize(), ("captions", "words", key)
            field = self.text(title, path, lambda words: "" if words is ABSENT else words, str.strip)
            mentions = ", ".join(f"{{{name}}}" for name in spec.mentions)
            field.setAccessibleName(f"caption {key}")
            field.setToolTip(plain_tip(spec.about + (f" It can mention {mentions}." if mentions else "")))
            self.editors[path] = field
            form.addRow(plain_label(title), field)

    def edit(self, title: str, path: ValuePath, value: Any) -> None:
        for orientation in ORIENTATIONS:
            if path[:2] == ("settings", orientation):
                size = self.project.settings.stage(orientation).model_copy(update={str(path[2]): value})
                self.document.edit("Stage size", resize_stage(self.project, orientation, size))
                return
        super().edit(title, path, value)
