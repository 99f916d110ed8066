"""The colours and width of the win lines, and the size of the amounts on them."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout

from ui.widgets.colour_strip import ColourStrip
from ui.widgets.editor import Controls
from ui.widgets.forms import side_by_side
from ui.widgets.panel import Panel
from ui.widgets.pieces import button

_WINS = ("symbols", "wins")


class WinMarksDialog(QDialog):
    """Its edits show at once, and are undone like any other."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.setWindowTitle("Win lines")
        self._controls = controls = Controls(panel.document)
        strip = ColourStrip("Line colours", gradient=False)
        strip.setMinimumWidth(260)
        colours = controls.at_path("Line colours", (*_WINS, "line_colors")).seen_as(
            lambda texts: [int(each[1:], 16) for each in texts],
            lambda numbers: [f"#{each:06x}" for each in numbers],
        )
        controls.bind(strip, colours, strip.show_colours)
        width = controls.number(controls.at_path("Line width", (*_WINS, "line_width")), 0, 100, 0.1, 1, "px")
        size = controls.number(controls.at_path("Label size", (*_WINS, "label_size")), 1, 500, 1, 0, "px")
        more = button(panel.bench.tasks, "Add a colour", strip.add_colour)
        fewer = button(panel.bench.tasks, "Remove the colour", strip.remove_colour)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        for each in (more, fewer):
            each.setAutoDefault(False)
        form = QFormLayout(self)
        form.addRow("Line colours", strip)
        form.addRow("", side_by_side(more, fewer))
        form.addRow("Line width", width)
        form.addRow("Label size", size)
        form.addRow(close)
        panel.document.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._controls.refresh()
