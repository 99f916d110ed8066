"""A reference and its build, playing together over a plot of the drift."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QToolBar, QWidget

from studio.base.time import Ticks, timecode
from studio.build_comparison.aligned_pair import aligned_pair
from studio.references.build_result import BuildResult
from studio.references.record import Version
from ui.record.compare.drift_plot import DriftPlot
from ui.review.badge import Badge
from ui.review.canvas import Canvas
from ui.review.words import MODES, SPEEDS
from ui.review_state.player import Player
from ui.review_state.view import View
from ui.style.theme import icon
from ui.tasks import Tasks
from ui.widgets.bars import add_action, add_label, add_stretch, new_bar
from ui.widgets.chooser import Chooser
from ui.widgets.pieces import row, stack, text

_LEGEND = "Dots are phases, and strokes are sounds. Higher is later. The green band is the tolerance."


class BuildViewer(QDialog):
    def __init__(
        self, parent: QWidget, tasks: Tasks, root: Path, ref_id: str, version: Version, result: BuildResult
    ) -> None:
        super().__init__(parent, windowTitle=f"{ref_id} against {result.video}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.player, self.view, self.compared = Player(tasks), View(), result
        self.canvas, self.plot = Canvas(self.player, self.view), DriftPlot(self.player, result)
        self.canvas.captions = f"Reference v{version.number}", "Build"
        self._pair, self._video = partial(aligned_pair, root, version, result), Path()
        self._problem = text(style="error")
        self._problem.setContentsMargins(12, 5, 8, 5)
        self._clock = QLabel(objectName="timecode", accessibleName="Time in the reference")
        self._clock.setFixedSize(96, 24)
        parts = self._top_bar(ref_id), self._problem, self.canvas, self.plot, self._transport()
        stack(self, *parts, margin=0, spacing=0).setStretchFactor(self.canvas, 1)
        self.resize(min(1180, parent.window().width() - 80), min(660, parent.window().height() - 60))
        self.canvas.setFocus()
        self.player.loaded.connect(self._show_state)
        self.player.state_changed.connect(self._show_state)
        self.player.moved.connect(lambda: self._clock.setText(timecode(self.player.time)))
        self.finished.connect(self._let_go)

    def play_from(self, video: Path, time: Ticks) -> None:
        self._video = video
        self.player.load(partial(self._pair, video, self._in_step.isChecked()), False, time)

    def _let_go(self) -> None:
        """Of the two files, and of the speakers."""
        self.player.load(list, keep_time=False)
        self.player.close()

    def _action(self, bar: QToolBar, title: str, look: str, key: str, run: Callable[[], object]) -> QAction:
        action = QAction(icon(look), title, self, shortcut=QKeySequence(key), toolTip=f"{title} ({key})")
        action.triggered.connect(lambda: run())
        return add_action(bar, action, titled=bar.objectName() == "Comparison")

    def _top_bar(self, ref_id: str) -> QToolBar:
        bar, modes = new_bar("Comparison"), QActionGroup(self)
        title = QLabel(ref_id, objectName="title", textFormat=Qt.TextFormat.PlainText, margin=6)
        bar.addWidget(row(title, Badge(self.compared.outcome)))
        add_stretch(bar)
        for number, (mode, (name, look)) in enumerate(MODES.items(), 1):
            if mode != "single":
                action = modes.addAction(
                    self._action(bar, name, look, f"Alt+{number}", partial(self.view.show, mode))
                )
                action.setCheckable(True)
                action.setChecked(mode == self.view.mode)
        bar.addSeparator()
        self._in_step = self._action(
            bar,
            "Take Out the Drift",
            "mdi6.link-variant",
            "T",
            lambda: self.play_from(self._video, self.player.time),
        )
        self._in_step.setCheckable(True)
        self._in_step.setToolTip("Keep the build in step with the reference, to compare only their looks (T)")
        return bar

    def _transport(self) -> QToolBar:
        bar, player = new_bar("Player"), self.player
        self._action(bar, "Back a Frame", "mdi6.step-backward", "Left", partial(player.step, -1))
        self._play = self._action(bar, "Play or Pause", "mdi6.play", "Space", player.toggle_play)
        self._action(bar, "On a Frame", "mdi6.step-forward", "Right", partial(player.step, 1))
        bar.addWidget(self._clock)
        speed, heard = Chooser("Player speed"), Chooser("Sound")
        speed.addItems([f"{each:g}×" for each in SPEEDS])
        speed.setCurrentIndex(SPEEDS.index(1))
        speed.activated.connect(lambda index: player.set_speed(SPEEDS[index]))
        heard.addItems(["Reference", "Build"])
        heard.setMinimumWidth(104)
        heard.activated.connect(lambda index: setattr(player, "heard", index))
        for label, box in (("Speed", speed), ("Sound", heard)):
            add_label(bar, label)
            bar.addWidget(box)
        add_stretch(bar)
        bar.addWidget(QLabel(_LEGEND, objectName="about", margin=6))
        return bar

    def _show_state(self) -> None:
        self._problem.setText(self.player.problem)
        self._problem.setVisible(bool(self.player.problem))
        self._play.setIcon(icon("mdi6.pause" if self.player.playing else "mdi6.play"))
