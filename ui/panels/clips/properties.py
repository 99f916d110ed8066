"""Whatever is selected in the open clip: keys, a layer, or with nothing the clip itself."""

from PySide6.QtCore import QTimer

from ui.panels.clips.clip_form import ClipForm
from ui.panels.clips.layer_form import LayerForm
from ui.panels.keys.key_form import KeyForm
from ui.widgets.field_form import FieldForm, FormPanel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_LAG_MS = 100
"""Behind a playhead that is moving by itself."""


class PropertiesPanel(FormPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._editing = editing = bench.clip_editing
        self._to_clip = tool_button(
            "Show the clip's properties", editing.select, "mdi6.movie-open-outline", "Clip"
        )
        self._to_layer = tool_button(
            "Show the layer's properties",
            lambda: editing.select(self._layers()),
            "mdi6.layers-outline",
            "Layer",
        )
        self.head.setSpacing(6)
        self.head.insertWidget(0, self._to_clip)
        self.head.insertWidget(1, self._to_layer)
        self.key_form = KeyForm(bench)
        self.column.addWidget(self.key_form, 1)
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self.refresh_if_seen)
        editing.changed.connect(self.refresh_if_seen)
        editing.moved.connect(self._follow_playhead)

    def refresh(self) -> None:
        editing, layers = self._editing, self._layers()
        has_keys = bool(editing.keys)
        layer = layers[-1] if layers else None
        self.key_form.setVisible(has_keys)
        self.area.setVisible(not has_keys)
        self._to_clip.setVisible(bool(layer))
        self._to_layer.setVisible(has_keys)
        others = f", and {len(layers) - 1} more selected" if layers[1:] else ""
        self.title.setText(f"{layer}{others}" if layer else editing.name or "No clip is open")
        if not has_keys:
            super().refresh()

    def subject(self) -> object:
        return self._editing.clip and (self._editing.name, self._layers()[-1:])

    def build(self) -> FieldForm:
        if not self._editing.clip:
            return FieldForm(self.bench)
        return LayerForm(self.bench, layers[-1]) if (layers := self._layers()) else ClipForm(self.bench)

    def _layers(self) -> list[str]:
        editing = self._editing
        known = editing.clip.layers if editing.clip else ()
        of_keys = sorted({track.partition(".")[0] for track, _ in editing.keys})
        return [name for name in of_keys or editing.layers if name in known]

    def _follow_playhead(self) -> None:
        if not isinstance(self.form, LayerForm) or self._editing.keys:
            return
        if not self.bench.transport.playing:
            self.refresh_if_seen()
        elif not self._lag.isActive():
            self._lag.start()
