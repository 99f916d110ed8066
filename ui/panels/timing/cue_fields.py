"""The selected row's own fields, in one line: a sound's gain, an emitter's preset, a clip's arguments."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCompleter, QLabel, QWidget

from studio.project.changes.cue_edits import CUES, position_of
from studio.project.changes.effects import centred_on, change_clip
from studio.project.clips.parameters import Argument, Parameter, read_argument
from studio.project.cue_terms import MAX_GAIN, MAX_MS
from studio.project.cue_words import argument_text
from studio.project.edits import ABSENT
from studio.project.project import Project
from studio.project.timing import CueRow
from ui.widgets.editor import Choices, Editor, Slot, listed
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_STAGE = "the stage"
_FROM_THE_ROUND = {"amount": "the win", "bet": "the bet"}
_ARGUMENT_TIPS = {
    "money": "In minor units: 5500 is 55.00",
    "number": "A number",
    "text": "Any text",
    "place": "A layer's name, or X,Y",
    "symbol": "A symbol's name",
}


def shape_of(project: Project, row: CueRow) -> object:
    """While this stays the same, the same `CueFields` serves."""
    return (
        (row.id, position_of(project, row.id), row.action, row.target, row.clip),
        row.clip and project.clips[row.clip].parameters,
        ([*project.presets], [*project.layout.layers], [*project.clips]),
    )


class CueFields(Editor):
    def __init__(self, bench: Workbench, row: CueRow) -> None:
        super().__init__(bench.document)
        self._bench, self._row = bench, row
        self._path = (*CUES, position_of(self.project, row.id))
        self._parts: list[QWidget] = []
        if row.clip:
            self._add_clip(row.clip)
        elif row.starts_sound:
            self._add_number("Gain", "gain", MAX_GAIN, 0.01, "×")
            self._add_number("Fade in", "fade_in_ms", MAX_MS, 5, "ms")
            self._add_number("Fade out", "fade_out_ms", MAX_MS, 5, "ms")
        if row.layer and self.project.layout.layers[row.layer].cued:
            self._add_layer(row.layer)
        self.line(*self._parts, None, grow=self)

    def _slot(self, title: str, *path: str | int) -> Slot:
        return self.at_path(f"{self._row.id} {title.lower()}", path)

    def _add(self, title: str, control: QWidget) -> None:
        self._parts += [QLabel(title, objectName="bar_label"), control]

    def _add_number(self, title: str, key: str, high: float, step: float, unit: str) -> None:
        field = self.number(self._slot(title, *self._path, key), 0, high, step, 2, unit)
        field.setFixedWidth(68 if unit == "ms" else 44)
        self._add(title, field)

    def _add_choice(self, title: str, slot: Slot, titles: Choices) -> None:
        (box := self.choice(slot, titles)).setMinimumContentsLength(7)
        self._add(title, box)

    def _add_layer(self, layer: str) -> None:
        def place(anchor: str | None) -> None:
            self._document.edit(
                f"Place {layer} on {anchor or _STAGE}", centred_on(self.project, layer, anchor)
            )

        path = ("layout", "layers", layer)
        if self._row.subject == "emitter":
            self._add_choice(
                "Preset", self._slot("Preset", *path, "preset"), listed(sorted(self.project.presets))
            )
        others = listed(sorted(name for name in self.project.layout.layers if name != layer))
        self._add_choice(
            "On", replace(self._slot("On", *path, "anchor"), write=place), {None: _STAGE} | others
        )

    def _add_clip(self, name: str) -> None:
        def choose(clip: str) -> None:
            self._document.edit(f"{row.id} clip", change_clip(self.project, row.id, clip))

        row, clips = self._row, listed(sorted(self.project.clips, key=str.casefold))
        self._add_choice("Clip", replace(self._slot("Clip", *self._path, "clip"), write=choose), clips)
        opening = partial(self._bench.clip_editing.open, name, alone=False)
        self._parts.append(tool_button(f"{row.id} edit the clip", opening, text="Edit"))
        for key, parameter in self.project.clips[name].parameters.items() if row.begins else ():
            self._add_argument(key, parameter)

    def _add_argument(self, key: str, parameter: Parameter) -> None:
        """Left empty, it is the phase's amount or bet, or else the clip's sample."""

        def shown(value: Argument | None) -> str:
            return "" if value is None else argument_text(value)

        def stored(text: str) -> object:
            return read_argument(parameter.type, text, self.project.layout.layers) if text.strip() else ABSENT

        slot = self._slot(key, *self._path, "arguments").part(key).seen_as(shown, stored)
        field = self.text(replace(slot, name=f"{self._row.id} {key}"))
        field.setToolTip(_ARGUMENT_TIPS[parameter.type])
        field.setPlaceholderText(_FROM_THE_ROUND.get(key) or argument_text(parameter.sample))
        field.setFixedWidth(100)
        if parameter.type == "place":
            field.setCompleter(QCompleter(sorted(self.project.layout.layers), field))
        self._add(key, field)
