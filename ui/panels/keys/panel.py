"""The dope sheet, with its scroll bars, and its buttons in the corner above the rows' titles."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollBar, QToolButton, QVBoxLayout, QWidget

from studio.project.cue_terms import MAX_MS
from ui.lazy import Lazy
from ui.panels.keys.keyboard import KEYS
from ui.panels.keys.metrics import ROW_HEIGHT, ROWS_TOP, TITLES_WIDTH
from ui.panels.keys.sheet import DopeSheet
from ui.panels.timeline.surface import TimeScrollBar
from ui.widgets.menus import pop_up_under
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.widgets.plot_loading import plots_loaded
from ui.workbench import Workbench

_CURVE_PLOT = Lazy("ui.panels.keys.curve_plot:CurvePlot")
_BUTTON_HEIGHT = 22


class KeysPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.sheet = sheet = DopeSheet(bench)
        self._plot = None
        across = TimeScrollBar(sheet, "Scroll the keys")
        self._down = QScrollBar(
            Qt.Orientation.Vertical, accessibleName="Scroll the rows", singleStep=ROW_HEIGHT
        )
        self._down.valueChanged.connect(sheet.scroll_rows_to)
        self._time = NumberField("Playhead in the clip", 0, MAX_MS, step=4, unit="ms")
        self._time.setToolTip("The playhead: drag it, or type a time")
        self._time.edited.connect(bench.clip_editing.seek_key)
        self._time.refused.connect(self.document.refused)
        self._corner = self._make_corner()
        grid = QGridLayout()
        grid.addWidget(sheet, 0, 0, 2, 2)
        grid.addWidget(self._down, 1, 2)
        grid.addWidget(across, 2, 1)
        grid.setRowMinimumHeight(0, ROWS_TOP)
        grid.setColumnMinimumWidth(0, TITLES_WIDTH)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(1, 1)
        self.column.addLayout(grid)
        sheet.view_changed.connect(self._follow_view)
        sheet.other_view_wanted.connect(self._curves.click)
        bench.clip_editing.changed.connect(self.refresh_if_seen)
        bench.clip_editing.moved.connect(self._show_time)

    def refresh(self) -> None:
        """The sheet follows the clip by itself."""
        self._corner.setEnabled(self.sheet.is_open)
        self._show_time()

    def _make_corner(self) -> QWidget:
        sheet, acts = self.sheet, self.sheet.acts
        self._add = self._button(
            "Add a track, mark, section or sound", "", "plus", self._open_add_menu, "Add"
        )
        self._curves = self._button(
            "Show curves", "G", "chart-bell-curve-cumulative", self._switch_view, "Curves"
        )
        self._snap = self._button("Snap", "Alt for the opposite", "magnet", self._take_options)
        self._only = self._button("Show only the selected layers", "", "filter-outline", self._take_options)
        for toggle in (self._curves, self._snap, self._only):
            toggle.setCheckable(True)
        self._snap.setChecked(True)
        lines = (
            (
                self._add,
                self._button("Previous key", "Ctrl+Left", "chevron-left", partial(acts.go_to_key, -1)),
                self._button("Add a key", "Return", "rhombus", lambda: acts.add_keys(acts.working_tracks())),
                self._button("Next key", "Ctrl+Right", "chevron-right", partial(acts.go_to_key, 1)),
                self._time,
            ),
            (
                self._curves,
                self._snap,
                self._only,
                *(self._button(*each) for each in sheet.zoom_buttons("keys", "clip")),
            ),
        )
        column = QVBoxLayout(corner := QWidget(sheet))
        corner.setGeometry(0, 0, TITLES_WIDTH, ROWS_TOP)
        column.setContentsMargins(4, 2, 5, 3)
        column.setSpacing(2)
        for widgets in lines:
            column.addLayout(line := QHBoxLayout())
            for widget in widgets:
                line.addWidget(widget)
        return corner

    def _button(
        self, title: str, keys: str, picture: str, run: Callable[[], object], words: str = ""
    ) -> QToolButton:
        button = tool_button(
            title, run, f"mdi6.{picture}", words, title + (keys and f"  ({keys})"), plain=True
        )
        button.setFixedHeight(_BUTTON_HEIGHT)
        if not words:
            button.setFixedWidth(_BUTTON_HEIGHT + 2)
        return button

    def _open_add_menu(self) -> None:
        pop_up_under(self._add, self.sheet.menus.to_add)

    def _take_options(self) -> None:
        self.sheet.snaps, self.sheet.only_selected = self._snap.isChecked(), self._only.isChecked()
        self.sheet.rebuild()

    def _switch_view(self) -> None:
        if self._plot:
            self._show_view()
        else:
            self.bench.tasks.start(self._load_plot())

    async def _load_plot(self) -> None:
        await plots_loaded(self.bench)
        self._plot = self._plot or _CURVE_PLOT(self.sheet)
        self._show_view()

    def _show_view(self) -> None:
        self.sheet.plot = self._plot if self._curves.isChecked() else None
        self.sheet.plot_selection()

    def _show_time(self) -> None:
        if self.in_view:
            self._time.set_value(round(self.bench.clip_editing.key_ms))

    def _follow_view(self) -> None:
        sheet = self.sheet
        with QSignalBlocker(self._down):
            self._down.setRange(0, sheet.most_scrolled)
            self._down.setPageStep(sheet.height() - ROWS_TOP)
            self._down.setValue(sheet.scrolled)
