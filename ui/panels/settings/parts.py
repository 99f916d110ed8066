"""The page for the flow's parts, such as the reels or the cards, each with its settings."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QGridLayout, QSizePolicy, QWidget

from studio.project.changes.parts import PILES, add_pile, drop_part, remove_pile, take_part
from studio.project.edits import ValuePath, value_at
from studio.project.flow.parts.cards import Pile
from studio.project.flow.parts.registry import CARDS, GAME, every_part, find_part, why_missing
from studio.project.names import as_name
from ui.dialogs import ask_text
from ui.panels.settings.page import Page, drop_down
from ui.widgets.forms import heading, hint
from ui.widgets.menus import LiveMenu
from ui.widgets.pieces import button, row, text, tool_button

_PILE_NUMBERS = ("slots", "pitch", "fan")


class PartsPage(Page):
    title = "Parts"

    def rows(self) -> object:
        parts = self.project.flow.parts
        return [*parts], [*parts[CARDS].piles] if CARDS in parts else None

    def build(self, form: QFormLayout) -> None:
        form.addRow(row(drop_down("Add a part", self._offer), None))
        for name, settings in self.project.flow.parts.items():
            title = spec.title if (spec := find_part(name)) else name
            drop = partial(self.change, f"Drop {title}", partial(drop_part, name=name))
            tip = "Drop this part, once no step uses it"
            form.addRow(
                line := row(text(title, "title"), tool_button(f"Drop {title}", drop, "mdi6.close", tip=tip))
            )
            line.setContentsMargins(0, 10, 0, 0)
            if spec:
                self.add_fields(form, settings, ("flow", "parts", name))
            else:
                form.addRow(text(f"The steps that use it are left out: {why_missing(name)}.", "warning"))
        if not self.project.flow.parts:
            form.addRow(hint("A part, such as reels or cards, gives the flow's steps something to move."))

    def _offer(self, menu: LiveMenu) -> None:
        for name, spec in every_part().items():
            if name != GAME:
                take = partial(take_part, root=self.document.root, name=name)
                adding = partial(self.change, "Add a part", take)
                menu.entry(spec.title, adding, usable=name not in self.project.flow.parts).setToolTip(
                    spec.about
                )

    def table(self, path: ValuePath) -> QWidget | None:
        if path != PILES:
            return None
        grid, fields = QGridLayout(table := QWidget()), Pile.model_fields
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(heading("Piles"), 0, 0)
        grid.setColumnStretch(0, 1)
        piles = value_at(self.project, PILES)
        for column, key in enumerate((*_PILE_NUMBERS, "outlined") if piles else (), 1):
            grid.addWidget(label := hint(fields[key].title or ""), 0, column, Qt.AlignmentFlag.AlignBottom)
            label.setToolTip(fields[key].description or "")
        for line, name in enumerate(piles, 1):
            for column, widget in enumerate(self._pile_row(name)):
                grid.addWidget(widget, line, column)
        add = button(self.panel.bench.tasks, "Add a pile…", self._add_pile)
        grid.addWidget(row(add, None), len(piles) + 1, 0, 1, -1)
        return table

    def _pile_row(self, name: str) -> list[QWidget]:
        path, fields = (*PILES, name), Pile.model_fields
        select = tool_button(
            f"Select {name}",
            lambda: self.panel.bench.selection.select_layer(name),
            text=name,
            tip=f"Select the layer {name}, to move it on the stage",
            plain=True,
        )
        select.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        numbers = [
            self.number(f"{name} {fields[key].title}", fields[key], (*path, key)) for key in _PILE_NUMBERS
        ]
        for field, width in zip(numbers, (34, 58, 48), strict=True):
            field.setFixedWidth(width)
        box = self.box(f"{name} {fields['outlined'].title}", (*path, "outlined"))
        box.setText("")
        remove = partial(self.change, f"Remove {name}", partial(remove_pile, name=name))
        return [
            select,
            *numbers,
            box,
            tool_button(f"Remove {name}", remove, "mdi6.close", tip="Remove this pile"),
        ]

    async def _add_pile(self) -> None:
        prompt = "Its name. It lies on the stage layer of that name, which is made if there is none."
        typed = await ask_text(self.panel, "Add a pile", prompt, "")
        if typed and self.change("Add a pile", partial(add_pile, typed=typed)):
            self.panel.bench.selection.select_layer(as_name(typed))
