"""The selected emitter's parameters and position."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from studio.particles.keys import KEYS, choices_of, setting
from studio.project.edits import ValuePath, value_at
from studio.project.layout import MAX_OFFSET
from ui.widgets.forms import heading, hint, new_form, side_by_side
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_PARAMETERS = {
    "lifespan": (10, "How long each particle lives."),
    "speedY": (2, "Launch speed downwards; negative is up."),
    "speedX": (2, "Launch speed to the right."),
    "gravityY": (2, "The pull downwards."),
    "rotate": (1, "Each particle's tilt."),
    "quantity": (0.1, "Particles in each emission."),
    "frequency": (0.2, "The time between emissions."),
    "alpha": (0.01, "Opacity, from birth to death."),
}


class EmitterPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._area = self.add_scroll_area()
        self._built_for: object = None
        self._updates: list[Callable[[], None]] = []
        bench.selection.changed.connect(self.refresh_if_seen)
        bench.programme.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        project = self.document.project
        emitters, chosen = project.emitters(), self.bench.selection.layer
        layer = chosen if chosen in emitters else next(iter(emitters), None)
        config = project.presets[emitters[layer]].config if layer else {}
        shape = (
            layer,
            self.bench.programme.orientation,
            [_parts(setting(config, key)) for key in _PARAMETERS],
        )
        if shape != self._built_for:
            self._built_for, self._updates = shape, []
            body, form = new_form()
            if layer is None:
                form.addRow(hint("This project has no emitter."))
            else:
                self._build(form, layer, emitters[layer])
            self._area.setWidget(body)
        for update in self._updates:
            update()

    def _build(self, form: QFormLayout, layer: str, preset: str) -> None:
        config: ValuePath = ("presets", preset, "config")
        form.addRow(heading(layer))
        form.addRow("frame", self._frames(config))
        for key, (step, about) in _PARAMETERS.items():
            fields = [self._number(config, key, part, step) for part in _parts(self._setting(config, key))]
            row = side_by_side(*fields) if fields else hint("A list or a curve.")
            row.setToolTip(about)
            form.addRow(key, row)
        orientation = self.bench.programme.orientation
        anchor = self.document.project.layout.layers[layer].anchor
        form.addRow(heading(f"Position in {orientation}"))
        for axis in "xy":
            path = ("layout", "layers", layer, orientation, axis)
            field = self.wire(NumberField(axis, -MAX_OFFSET, MAX_OFFSET, decimals=1, unit="px"), path)
            self._updates.append(lambda f=field, p=path: f.set_value(value_at(self.document.project, p)))  # type: ignore[misc]
            form.addRow(axis, field)
        form.addRow(hint(f"Measured from {anchor}." if anchor else "Measured from the stage's top left."))

    def _setting(self, config: ValuePath, key: str) -> Any:
        return setting(value_at(self.document.project, config), key)

    def _number(self, config: ValuePath, key: str, part: str, step: float) -> QWidget:
        spec = KEYS[key]
        name = f"{key} {part}".strip()
        field = NumberField(
            name, spec.low, spec.high, step=step, decimals=2 if key == "alpha" else 0, unit=spec.unit
        )

        def update() -> None:
            value = self._setting(config, key)
            field.set_value(value[part] if part else value)

        self._updates.append(update)
        return self.wire(field, (*config, key, part) if part else (*config, key))

    def _frames(self, config: ValuePath) -> QWidget:
        field = QLineEdit(accessibleName="frame", toolTip="The atlas frames that each particle picks from.")

        def shown() -> str:
            return ", ".join(map(str, choices_of(self._setting(config, "frame") or [], "frames")))

        def commit() -> None:
            if field.text() != shown():
                names = [
                    int(name) if name.isdecimal() else name for name in field.text().replace(",", " ").split()
                ]
                self.document.edit("frame", {(*config, "frame"): names})

        self._updates.append(lambda: field.setText(shown()))
        field.editingFinished.connect(commit)
        return field


def _parts(value: Any) -> tuple[str, ...]:
    """The keys of the numbers in a value; an empty key for a plain number."""
    if isinstance(value, dict):
        return tuple(part for part in ("min", "max", "start", "end") if part in value)
    return () if isinstance(value, list) else ("",)
