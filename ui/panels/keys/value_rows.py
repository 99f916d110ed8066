"""A key's value: one of its own, a parameter's, or for a path a stage layer."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from studio.project.clips.parameters import MAX_NUMBER, MAX_WORDS, Bound
from studio.project.clips.properties import Property
from ui.widgets.chooser import Chooser
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.forms import side_by_side, tick_box
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.text_field import TextField

OWN = "Its own"
_FAR = 100_000


class ValueRows:
    """Rows of `form`, of which those that suit the value are shown."""

    def __init__(self, panel: Panel, form: QFormLayout, edit: Callable[[Any], None]) -> None:
        self._panel, self._form, self._edit = panel, form, edit
        self._value: Any = None
        self._sources: Mapping[str, Any] = {}
        self._numbers: dict[tuple[str, tuple[float, float]], NumberField] = {}
        self._source = Chooser("Key's value comes from")
        self._source.textActivated.connect(lambda title: edit(self._sources[title]))
        self._number_holder = side_by_side()
        self._flag = tick_box("On", "Key is on")
        self._flag.clicked.connect(lambda: edit(self._flag.isChecked()))
        self._colour = ColourStrip("Key's colour", gradient=False)
        self._colour.edited.connect(lambda colours: edit(f"#{colours[0]:06x}"))
        self._colour.drag_began.connect(panel.document.begin_drag)
        self._colour.drag_ended.connect(panel.document.end_drag)
        self._words = TextField("Key's text")
        self._words.setMaxLength(MAX_WORDS)
        self._words.edited.connect(edit)
        self._x, self._y = (NumberField(f"Key's {each}", -_FAR, _FAR, decimals=2, unit="px") for each in "xy")
        panel.wire(self._x, lambda x: edit((x, self._value[1])))
        panel.wire(self._y, lambda y: edit((self._value[0], y)))
        self._times = NumberField("Parameter times", -MAX_NUMBER, MAX_NUMBER, step=0.01, decimals=4, unit="×")
        self._plus = NumberField("Parameter plus", -MAX_NUMBER, MAX_NUMBER, decimals=4)
        panel.wire(self._times, lambda times: edit(dict(self._value) | {"times": times}))
        panel.wire(self._plus, lambda plus: edit(dict(self._value) | {"plus": plus}))
        self._rows: dict[str, QWidget] = {
            "number": self._number_holder,
            "flag": self._flag,
            "colour": self._colour,
            "words": self._words,
            "place": side_by_side(self._x, self._y),
        }
        for widget in self._rows.values():
            form.addRow("Value", widget)
        form.addRow("From", self._source)
        form.addRow("Times", self._times)
        form.addRow("Plus", self._plus)

    def show_value(self, own: Property | None, value: Any, sources: Mapping[str, Any]) -> None:
        """`sources` are the values to choose from, by title. With no property, nothing is shown."""
        self._value, self._sources = value, sources
        source = next((title for title, each in sources.items() if title != OWN and _same(each, value)), OWN)
        kind = own.type if own and source == OWN else None
        for each, widget in self._rows.items():
            self._form.setRowVisible(widget, each == kind)
        self._form.setRowVisible(self._source, own is not None and len(sources) > 1)
        self._source.offer([*sources], source)
        is_scaled = own is not None and own.type == "number" and isinstance(value, Bound)
        for name, field in (("times", self._times), ("plus", self._plus)):
            self._form.setRowVisible(field, is_scaled)
            field.set_value(getattr(value, name, 0))
        if own and kind == "number":
            self._number_field(own).set_value(value)
        elif kind == "flag":
            self._flag.setChecked(value)
        elif kind == "colour":
            self._colour.show_colours([int(value[1:], 16)])
        elif kind == "words":
            self._words.show_text(value)
        elif kind == "place":
            self._x.set_value(value[0])
            self._y.set_value(value[1])

    def _number_field(self, own: Property) -> NumberField:
        """A field's unit and range are fixed, so there is one for each."""
        if (wanted := (own.unit, own.limits)) not in self._numbers:
            field = NumberField(
                "Key's value",
                *own.limits,
                step=0.01 if own.unit in ("", "×") else 1,
                decimals=3,
                unit=own.unit,
            )
            self._numbers[wanted] = self._panel.wire(field, self._edit)
            layout = self._number_holder.layout()
            assert layout
            layout.addWidget(field)
        for each, field in self._numbers.items():
            field.setVisible(each == wanted)
        return self._numbers[wanted]


def _same(source: Any, value: Any) -> bool:
    if isinstance(source, Bound) and isinstance(value, Bound):
        return source.parameter == value.parameter
    return bool(source == value)
