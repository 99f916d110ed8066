"""The selected layer's place and scale, as numbers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy

from studio.project.layout import MAX_OFFSET, MAX_SCALE, MIN_SCALE
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.workbench import Workbench


class PlacementFields(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._fields = {
            axis: NumberField(f"Layer {axis}", -MAX_OFFSET, MAX_OFFSET, decimals=1) for axis in "xy"
        }
        self._fields["scale"] = NumberField(
            "Layer scale", MIN_SCALE, MAX_SCALE, step=0.005, decimals=3, unit="×"
        )
        self._about = QLabel(objectName="hint", textFormat=Qt.TextFormat.PlainText)
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid = QGridLayout()
        grid.setContentsMargins(8, 4, 8, 6)
        grid.setSpacing(4)
        grid.addWidget(self._about, 0, 0, 1, 6)
        for column, (key, field) in enumerate(self._fields.items()):
            field.setMinimumWidth(40)
            grid.addWidget(QLabel(key, objectName="hint"), 1, 2 * column)
            grid.addWidget(self.wire(field, partial(self._set, key)), 1, 2 * column + 1)
        self.column.addLayout(grid)
        for signal in (bench.selection.changed, bench.programme.changed):
            signal.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        layer = self.document.project.layout.layers.get(self.bench.selection.layer or "")
        orientation = self.bench.programme.orientation
        for key, field in self._fields.items():
            field.setEnabled(layer is not None)
            if layer:
                field.set_value(getattr(layer.placement(orientation), key))
            else:
                field.clear()
        self._about.setText(
            f"In {orientation}, from {layer.anchor or 'the top left'}"
            if layer
            else "Click a layer to place it"
        )

    def _set(self, key: str, value: float) -> None:
        if name := self.bench.selection.layer:
            path = ("layout", "layers", name, self.bench.programme.orientation, key)
            self.document.edit(f"{'Scale' if key == 'scale' else 'Move'} {name}", {path: value})
