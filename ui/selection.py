"""What the timeline, the timing table, the layers, the stage and the animation block are all about."""

from PySide6.QtCore import QObject, Signal

from ui.document import Document


class Selection(QObject):
    """A panel names the part that it knows, and the parts that go with it are filled in here."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.layer: str | None = None
        self.cue: str | None = None
        """The id of a row of the timing table."""
        self.phase: str | None = None
        """A phase's name."""
        self._document = document
        document.opened.connect(self.select)
        document.changed.connect(self._follow_edit)

    def select_layer(self, layer: str | None) -> None:
        """Choosing the selected row's own layer keeps the row."""
        if layer is None or layer != self.layer:
            self.select(layer=layer)

    def select(self, layer: str | None = None, cue: str | None = None, phase: str | None = None) -> None:
        """A row brings its layer and phase. A layer brings the row that starts it, in `phase` if it can."""
        project = self._document.project
        rows, roots = project.timing.cues, project.timing.roots()
        row = next((row for row in rows if row.id == cue), None)
        if row is None and layer:
            starts = [row for row in rows if row.begins and row.layer == layer]
            wanted = phase or self.phase
            row = min(
                starts,
                key=lambda row: (
                    bool(row.clip) and not project.shows_clip(row),
                    roots[row.id].phase != wanted,
                ),
                default=None,
            )
        chosen = (row.layer, row.id, roots[row.id].phase) if row else (layer, None, phase)
        if chosen != (self.layer, self.cue, self.phase):
            self.layer, self.cue, self.phase = chosen
            self.changed.emit()

    def _follow_edit(self) -> None:
        """The selected row may have gone, or have another target or anchor now."""
        if self.cue or self.layer:
            layer = self.layer if self.layer in self._document.project.layout.layers else None
            self.select(layer, self.cue, self.phase)
