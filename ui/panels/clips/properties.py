"""Whatever is selected in the open clip: keys, a layer, or with nothing the clip itself."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel

from ui.panels.clips.clip_form import ClipForm
from ui.panels.clips.form import Form
from ui.panels.clips.layer_form import LayerForm
from ui.panels.emitter.editor import tool_button
from ui.panels.emitter.row import discard
from ui.panels.keys.key_form import KeyForm
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_LAG_MS = 100
"""Behind a playhead that is moving by itself."""


class PropertiesPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._editing = editing = bench.clip_editing
        self.form: Form | None = None
        self._about: object = None
        self._to_clip = tool_button(
            "Show the clip's properties", editing.select, "mdi6.movie-open-outline", "Clip"
        )
        self._to_layer = tool_button(
            "Show the layer's properties",
            lambda: editing.select(self._layers()),
            "mdi6.layers-outline",
            "Layer",
        )
        self._subject = QLabel(objectName="title", textFormat=Qt.TextFormat.PlainText)
        self._subject.setMinimumWidth(1)
        trail = QHBoxLayout()
        trail.setContentsMargins(10, 6, 6, 4)
        trail.setSpacing(6)
        for widget in (self._to_clip, self._to_layer):
            trail.addWidget(widget)
        trail.addWidget(self._subject, 1)
        self.column.addLayout(trail)
        self.area = self.add_scroll_area()
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
        self._subject.setText(f"{layer}{others}" if layer else editing.name or "No clip is open")
        if has_keys:
            return
        about = editing.clip and (editing.name, layer)
        if about != self._about or (self.form and self.form.is_stale):
            self._build(layer, same=about == self._about)
            self._about = about
        if self.form:
            self.form.refresh()

    def _layers(self) -> list[str]:
        editing = self._editing
        known = editing.clip.layers if editing.clip else ()
        of_keys = sorted({track.partition(".")[0] for track, _ in editing.keys})
        return [name for name in of_keys or editing.layers if name in known]

    def _build(self, layer: str | None, same: bool) -> None:
        scrolled, bar = self.area.verticalScrollBar().value() if same else 0, self.area.verticalScrollBar()
        self.form = None
        if old := self.area.takeWidget():
            old.setParent(self)
            discard(old)
        if self._editing.clip:
            self.form = LayerForm(self.bench, layer) if layer else ClipForm(self.bench)
            self.area.setWidget(self.form)
            bar.setValue(scrolled)

    def _follow_playhead(self) -> None:
        if not isinstance(self.form, LayerForm) or self._editing.keys:
            return
        if not self.bench.transport.playing:
            self.refresh_if_seen()
        elif not self._lag.isActive():
            self._lag.start()
