"""The toolbar that chooses what is played, and how."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox

from studio.base.time import from_ms
from ui.playback.programme import MAX_SEED
from ui.widgets.bars import add_commands, add_label, add_stretch, new_bar
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench

BY_HAND = "Play by hand"
_ANSWER_DELAYS_MS = {
    "Answers at once": 0,
    "Answers in 0.3 s": 300,
    "Answers in 2 s": 2000,
    "Answers in 6 s": 6000,
}


class PlayBar(QObject):
    def __init__(self, bench: Workbench, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._bench, programme = bench, bench.programme
        self.scenarios = QComboBox(accessibleName="Scenario", minimumWidth=150, maxVisibleItems=24)
        self.scenarios.textActivated.connect(self._play)
        self.seed = NumberField("Seed", 0, MAX_SEED)
        self.seed.setFixedWidth(64)
        self.seed.setToolTip("Decides the particles, and the cards in play by hand")
        self.seed.edited.connect(programme.set_seed)
        self.seed.refused.connect(bench.document.refused)
        self.server = QComboBox(accessibleName="Server", toolTip="How quickly the stand-in server answers")
        self.server.addItems(list(_ANSWER_DELAYS_MS))
        self.server.textActivated.connect(
            lambda text: programme.set_answer_delay(from_ms(_ANSWER_DELAYS_MS[text]))
        )

        self.bar = bar = new_bar("Play")
        add_label(bar, "Scenario")
        bar.addWidget(self.scenarios)
        add_label(bar, "Seed")
        bar.addWidget(self.seed)
        add_commands(bar, actions, "new_seed")
        add_label(bar, "Server")
        bar.addWidget(self.server)
        bar.addSeparator()
        add_commands(bar, actions, "landscape", "portrait")
        bar.addSeparator()
        add_commands(bar, actions, "fast", "mute", "no_effects", titled=True)
        add_stretch(bar)
        add_commands(bar, actions, "undo", "redo")
        bar.addSeparator()
        add_commands(bar, actions, "capture_frame")
        add_commands(bar, actions, "capture", titled=True)
        self._listed: list[str] = []
        programme.changed.connect(self._refresh)
        self._refresh()

    def _play(self, choice: str) -> None:
        if choice == BY_HAND:
            self._bench.programme.play_by_hand()
        elif choice in self._bench.document.project.scenarios:
            self._bench.programme.play_scenario(choice)

    def _refresh(self) -> None:
        programme = self._bench.programme
        outside = [programme.scenario or ""] if programme.outside else []
        if (choices := [*self._bench.document.project.scenarios, *outside, BY_HAND]) != self._listed:
            self._listed = choices
            self.scenarios.clear()
            self.scenarios.addItems(choices)
        self.scenarios.setCurrentText(self._bench.programme.scenario or BY_HAND)
        self.seed.set_value(self._bench.programme.seed)
