"""The underlay's controls, in a bar that shows only while there is one."""

from collections.abc import Mapping
from html import escape
from pathlib import PurePosixPath
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QSizePolicy

from studio.art.footage import VIDEO_SUFFIXES
from studio.base.time import to_ms
from studio.project.underlay import MAX_START_MS
from ui.stage.underlay.choosing import underlay_path
from ui.stage.underlay.feed import UnderlayFeed, current_underlay
from ui.style.theme import icon
from ui.widgets.bars import add_commands, add_label, new_bar
from ui.widgets.chooser import Chooser
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel

MIXES = {
    "blend": "Blend the two",
    "background": "As the background",
    "particles": "Under particles only",
    "difference": "Difference",
}


class UnderlayBar:
    def __init__(self, panel: Panel, commands: Mapping[str, QAction], feed: UnderlayFeed) -> None:
        self._bench, self._feed = panel.bench, feed
        self.bar = bar = new_bar("Underlay")
        self.problem = QLabel(objectName="error", textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self._name = QLabel(objectName="hint", textFormat=Qt.TextFormat.PlainText, indent=4)
        self._name.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._mix = Chooser("Underlay mix")
        self._mix.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._mix.addItems(list(MIXES.values()))
        self._mix.activated.connect(lambda index: self._set("mix", list(MIXES)[index]))
        self._opacity = NumberField("Underlay opacity", 0, 100, step=0.5, unit="%")
        self._start = NumberField(
            "Underlay start", -MAX_START_MS, MAX_START_MS, step=5, decimals=1, unit="ms"
        )
        self._start.setToolTip(
            "The playhead's time at the video's first frame. Negative skips into the video."
        )
        panel.wire(self._opacity, lambda percent: self._set("opacity", percent / 100)).setFixedWidth(50)
        panel.wire(self._start, lambda ms: self._set("start_ms", ms)).setFixedWidth(84)

        add_commands(bar, commands, "show_underlay")
        bar.addWidget(self._name)
        bar.addWidget(self._mix)
        add_label(bar, "Opacity")
        bar.addWidget(self._opacity)
        untimed = len(bar.actions())
        add_label(bar, "Starts at")
        bar.addWidget(self._start)
        here = bar.addAction(icon("mdi6.ray-start-arrow"), "Start the video at the playhead")
        here.triggered.connect(lambda: self._set("start_ms", round(to_ms(self._bench.transport.time), 3)))
        self._timed = bar.actions()[untimed:]
        bar.addSeparator()
        add_commands(bar, commands, "remove_underlay")

    def refresh(self) -> None:
        underlay, problem = current_underlay(self._bench), self._feed.problem
        self.bar.setVisible(underlay is not None)
        self.problem.setVisible(bool(problem))
        self.problem.setText(f"{problem}. Choose the underlay again, or remove it." if problem else "")
        if underlay:
            file = PurePosixPath(underlay.file)
            self._name.setText(
                self._name.fontMetrics().elidedText(file.name, Qt.TextElideMode.ElideMiddle, 170)
            )
            self._name.setToolTip(f"<p>{escape(underlay.file)}</p>")
            self._mix.setCurrentText(MIXES[underlay.mix])
            self._opacity.set_value(round(underlay.opacity * 100))
            self._start.set_value(round(underlay.start_ms, 1))
            for action in self._timed:
                action.setVisible(file.suffix.lower() in VIDEO_SUFFIXES)

    def _set(self, key: str, value: Any) -> None:
        if current_underlay(self._bench):  # The stage may be turned in mid-drag.
            self._bench.document.edit("Adjust the underlay", {(*underlay_path(self._bench), key): value})
