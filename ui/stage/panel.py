"""The middle of the window: the stage, with its bars."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QWidgetAction

from ui.commands import Actions
from ui.stage.underlay.bar import UnderlayBar
from ui.stage.view import StageView
from ui.widgets.bars import add_commands, add_stretch, new_bar
from ui.widgets.panel import Panel
from ui.workbench import Workbench

GROUNDS = ("dark", "light", "checkered")


class StagePanel(Panel):
    def __init__(self, bench: Workbench, view: StageView, commands: Actions) -> None:
        super().__init__(bench)
        self.underlay = UnderlayBar(self, commands, view.picture.feed)
        bar = new_bar("Stage tools")
        toggles = ("show_handles", "show_trajectories", "show_coverage", "show_alone")
        add_commands(bar, commands, *toggles, titled=True)
        add_commands(bar, commands, "auto_key", "onion_skin", "motion_paths", "in_place", titled=True)
        grounds = QComboBox(accessibleName="Ground", focusPolicy=Qt.FocusPolicy.TabFocus)
        grounds.addItems([f"On {ground}" for ground in GROUNDS])
        grounds.activated.connect(lambda index: bench.stage.show(ground=GROUNDS[index]))
        # Made here, since PySide can lose track of an action that `addWidget` makes.
        self._grounds = QWidgetAction(bar)
        self._grounds.setDefaultWidget(grounds)
        bar.addAction(self._grounds)
        add_stretch(bar)
        add_commands(bar, commands, "choose_underlay", titled=True)
        bar.addSeparator()
        zoom = QLabel(objectName="hint", toolTip="Ctrl+wheel zooms, and a middle drag pans")
        bar.addWidget(zoom)
        add_commands(bar, commands, "fit_stage")
        for each in (bar, self.underlay.bar):
            each.setIconSize(QSize(16, 16))
            each.setStyleSheet("QToolBar { padding: 1px 6px; }")
        for widget in (bar, self.underlay.bar, self.underlay.problem):
            self.column.addWidget(widget)
        self.column.addWidget(view, 1)
        view.reframed.connect(lambda: zoom.setText(f"{view.zoom:.0%}"))
        for signal in (bench.stage.changed, bench.programme.changed, bench.clip_editing.changed):
            signal.connect(self.refresh)
        view.picture.feed.failed.connect(self.refresh)
        for signal in (bench.stage.changed, bench.selection.changed):
            signal.connect(commands.refresh)
        self.refresh()

    def refresh(self) -> None:
        editing = self.bench.clip_editing
        self._grounds.setVisible(editing.alone if editing.on_show else self.bench.stage.shown.alone)
        self.underlay.refresh()
