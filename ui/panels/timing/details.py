"""The selected row's own fields, in one line: a sound's gain, an emitter's preset, a clip's arguments."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCompleter, QHBoxLayout, QLabel, QLineEdit, QToolButton, QWidget

from studio.base.errors import InputError
from studio.project.changes.cue_edits import CUES, position_of
from studio.project.changes.effects import centred_on, change_clip
from studio.project.clips.parameters import Argument, Parameter, read_argument
from studio.project.cue_terms import MAX_GAIN, MAX_MS
from studio.project.cue_words import argument_text
from studio.project.edits import ValuePath, value_at
from studio.project.project import Project
from studio.project.timing import CueRow
from ui.widgets.chooser import Chooser
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel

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
    """While this stays the same, the same `Details` serves."""
    return (
        (row.id, position_of(project, row.id), row.action, row.target, row.clip),
        row.clip and project.clips[row.clip].parameters,
        ([*project.presets], [*project.layout.layers], [*project.clips]),
    )


class Details(QWidget):
    def __init__(self, panel: Panel, row: CueRow) -> None:
        super().__init__()
        self._panel, self._document, self._row = panel, panel.document, row
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.setSpacing(3)
        self._shows: list[tuple[ValuePath, Callable[[Any], object]]] = []
        project = self._document.project
        self._path = path = (*CUES, position_of(project, row.id))
        if row.clip:
            self._add_clip(row.clip)
        elif row.starts_sound:
            self._number("Gain", (*path, "gain"), MAX_GAIN, 0.01, "×")
            self._number("Fade in", (*path, "fade_in_ms"), MAX_MS, 5, "ms")
            self._number("Fade out", (*path, "fade_out_ms"), MAX_MS, 5, "ms")
        if row.layer and project.layout.layers[row.layer].cued:
            self._add_layer(("layout", "layers", row.layer))
        self._line.addStretch()

    def refresh(self) -> None:
        for path, show in self._shows:
            show(value_at(self._document.project, path))

    def _set(self, title: str, path: ValuePath, value: Any) -> None:
        self._document.edit(f"{self._row.id} {title.lower()}", {path: value})

    def _label(self, text: str) -> None:
        self._line.addWidget(QLabel(text, objectName="bar_label"))

    def _number(self, title: str, path: ValuePath, high: float, step: float, unit: str) -> None:
        field = NumberField(f"{self._row.id} {title.lower()}", 0, high, step=step, decimals=2, unit=unit)
        field.setFixedWidth(68 if unit == "ms" else 44)
        self._label(title)
        self._line.addWidget(self._panel.wire(field, path))
        self._shows.append((path, field.set_value))

    def _choice(
        self, title: str, path: ValuePath, options: Iterable[str], choose: Callable[[str], object]
    ) -> None:
        box = Chooser(f"{self._row.id} {title.lower()}")
        box.setMinimumContentsLength(7)
        box.addItems(list(options))
        box.textActivated.connect(choose)
        self._label(title)
        self._line.addWidget(box)
        self._shows.append((path, lambda value: box.setCurrentText(value or _STAGE)))

    def _add_layer(self, path: ValuePath) -> None:
        project = self._document.project
        if self._row.subject == "emitter":
            preset = (*path, "preset")
            self._choice("Preset", preset, sorted(project.presets), partial(self._set, "preset", preset))
        others = sorted(name for name in project.layout.layers if name != self._row.target)
        self._choice("On", (*path, "anchor"), [_STAGE, *others], self._place)

    def _place(self, anchor: str) -> None:
        project, layer = self._document.project, self._row.target
        if anchor != (project.layout.layers[layer].anchor or _STAGE):
            changes = centred_on(project, layer, None if anchor == _STAGE else anchor)
            self._document.edit(f"Place {layer} on {anchor}", changes)

    def _add_clip(self, name: str) -> None:
        document, row = self._document, self._row

        def choose(clip: str) -> None:
            document.edit(f"{row.id} clip", change_clip(document.project, row.id, clip))

        self._choice("Clip", (*self._path, "clip"), sorted(document.project.clips, key=str.casefold), choose)
        edit = QToolButton(objectName="chip", text="Edit", accessibleName=f"{row.id} edit the clip")
        edit.clicked.connect(lambda: self._panel.bench.clip_editing.open(name, alone=False))
        self._line.addWidget(edit)
        for key, parameter in document.project.clips[name].parameters.items() if row.begins else ():
            self._add_argument(key, parameter)

    def _add_argument(self, key: str, parameter: Parameter) -> None:
        """Left empty, it is the phase's amount or bet, or else the clip's sample."""
        field = QLineEdit(accessibleName=f"{self._row.id} {key}", toolTip=_ARGUMENT_TIPS[parameter.type])
        field.setPlaceholderText(_FROM_THE_ROUND.get(key) or argument_text(parameter.sample))
        field.setFixedWidth(100)
        if parameter.type == "place":
            field.setCompleter(QCompleter(sorted(self._document.project.layout.layers), field))
        path = (*self._path, "arguments")

        def show(arguments: dict[str, Argument]) -> None:
            if not field.isModified():
                field.setText(argument_text(arguments[key]) if key in arguments else "")

        def enter() -> None:
            if not field.isModified():
                return
            field.setModified(False)
            project, text = self._document.project, field.text()
            arguments = {name: value for name, value in value_at(project, path).items() if name != key}
            try:
                if text.strip():
                    arguments[key] = read_argument(parameter.type, text, project.layout.layers)
                self._set(key, path, arguments)
            except InputError as error:
                self._document.refused.emit(f"{key} {error}")
            show(value_at(self._document.project, path))

        field.editingFinished.connect(enter)
        self._label(key)
        self._line.addWidget(field)
        self._shows.append((path, show))
