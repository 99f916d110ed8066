"""What the timeline, the timing table, the layers, the stage and the animation block are all about."""

from PySide6.QtCore import QObject, Signal


class Selection(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.layer: str | None = None
        self.cue: str | None = None
        """The id of a row of the timing table."""
        self.phase: str | None = None
        """A phase's name."""

    def select_layer(self, layer: str | None) -> None:
        if layer != self.layer:
            self.select(layer=layer)

    def select(self, layer: str | None = None, cue: str | None = None, phase: str | None = None) -> None:
        if (layer, cue, phase) != (self.layer, self.cue, self.phase):
            self.layer, self.cue, self.phase = layer, cue, phase
            self.changed.emit()
