"""The colours and width of the win lines, and the size of the amounts on them."""

from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout

from ui.widgets.colour_strip import ColourStrip
from ui.widgets.forms import side_by_side
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import button

_WINS = ("symbols", "wins")


class WinMarksDialog(QDialog):
    """Its edits show at once, and are undone like any other."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.setWindowTitle("Win lines")
        self._document = document = panel.document
        self._colours = strip = ColourStrip("Line colours", gradient=False)
        strip.setMinimumWidth(260)
        strip.edited.connect(self._recolour)
        strip.drag_began.connect(document.begin_drag)
        strip.drag_ended.connect(document.end_drag)
        self._width = panel.wire(
            NumberField("Line width", 0, 100, step=0.1, decimals=1, unit="px"), (*_WINS, "line_width")
        )
        self._size = panel.wire(NumberField("Label size", 1, 500, unit="px"), (*_WINS, "label_size"))
        more = button(panel.bench.tasks, "Add a colour", strip.add_colour)
        fewer = button(panel.bench.tasks, "Remove the colour", strip.remove_colour)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        for each in (more, fewer):
            each.setAutoDefault(False)
        form = QFormLayout(self)
        form.addRow("Line colours", strip)
        form.addRow("", side_by_side(more, fewer))
        form.addRow("Line width", self._width)
        form.addRow("Label size", self._size)
        form.addRow(close)
        document.changed.connect(self._show)
        self._show()

    def _recolour(self, colours: Any) -> None:
        self._document.edit("Line colours", {(*_WINS, "line_colors"): [f"#{each:06x}" for each in colours]})

    def _show(self) -> None:
        wins = self._document.project.symbols.wins
        self._colours.show_colours([int(each[1:], 16) for each in wins.line_colors])
        self._width.set_value(wins.line_width)
        self._size.set_value(wins.label_size)
