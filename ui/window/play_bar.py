"""The toolbar that chooses what is played, and how."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QToolButton

from ui.game.answer_delay import AnswerDelayBox
from ui.playback.programme import MAX_SEED
from ui.style.theme import icon
from ui.widgets.bars import add_commands, add_label, add_stretch, new_bar
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench

BY_HAND = "Play by hand"
_SCENARIO_COMMANDS = ("save_round", "replace_scenario", "rename_scenario", "delete_scenario")


def _scenario_button(commands: list[QAction]) -> QToolButton:
    button = QToolButton(objectName="more", accessibleName="Scenarios")
    button.setToolTip("Save, replace, rename or delete a scenario")
    button.setIcon(icon("mdi6.dots-vertical"))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(menu := QMenu(button))
    menu.addActions(commands)
    return button


def _faults_button(faults: list[QAction]) -> QToolButton:
    """It counts the faults that are armed."""
    button = QToolButton(text="Faults", objectName="drop_down", toolTip="Make the server misbehave")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setIcon(faults[0].icon())
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(menu := QMenu(button))
    menu.addActions(faults)

    def show_armed() -> None:
        armed = sum(fault.isChecked() for fault in faults)
        button.setText(f"Faults: {armed}" if armed else "Faults")

    for fault in faults:
        fault.toggled.connect(show_armed)
    return button


class PlayBar(QObject):
    def __init__(self, bench: Workbench, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._bench, programme = bench, bench.programme
        self.scenarios = QComboBox(accessibleName="Scenario", maxVisibleItems=24)
        # A long title from a file of rounds must not push the rest off the toolbar.
        self.scenarios.setFixedWidth(150)
        self.scenarios.activated.connect(self._play)
        self.seed = NumberField("Seed", 0, MAX_SEED)
        self.seed.setFixedWidth(64)
        self.seed.setToolTip("Decides the particles, and the rounds in play by hand")
        self.seed.edited.connect(programme.set_seed)
        self.seed.refused.connect(bench.document.refused)
        self.server = AnswerDelayBox(programme, "Server")

        self.bar = bar = new_bar("Play")
        add_label(bar, "Scenario")
        bar.addWidget(self.scenarios)
        bar.addWidget(_scenario_button([actions[name] for name in _SCENARIO_COMMANDS]))
        add_label(bar, "Seed")
        bar.addWidget(self.seed)
        add_commands(bar, actions, "new_seed")
        actions["force"].setIconText("Force…")
        add_commands(bar, actions, "force", titled=True)
        before = len(bar.actions())
        add_label(bar, "Server")
        bar.addWidget(self.server)
        bar.addWidget(_faults_button([actions[name] for name in ("drop", "drop_next", "answer_twice")]))
        self._for_a_round = bar.actions()[before:]
        bar.addSeparator()
        add_commands(bar, actions, "landscape", "portrait", "large_stage")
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

    def _play(self, row: int) -> None:
        """By row, since a round from elsewhere may have the title of a scenario."""
        programme, modes = self._bench.programme, [*self._by_hand()]
        if (place := row - len(self._listed) + len(modes)) >= 0:
            if mode := modes[place]:
                programme.set_mode(mode)
            else:
                programme.play_by_hand()
        elif row < len(self._bench.document.project.scenarios):
            programme.play_scenario(self._listed[row])
        elif programme.outside:
            programme.play_round(self._listed[row], programme.outside)

    def _by_hand(self) -> dict[str | None, str]:
        """The last rows' titles, by their modes. A mode that costs more than the stake says how much."""
        pool = self._bench.programme.dealer.pool
        if pool is None or len(pool.modes) < 2:
            return {None: BY_HAND}
        return {mode: f"By hand: {mode}" + f" ×{cost:g}" * (cost != 1) for mode, cost in pool.modes.items()}

    def _refresh(self) -> None:
        programme, scenarios = self._bench.programme, self._bench.document.project.scenarios
        for action in self._for_a_round:
            action.setVisible(programme.lone is None)  # A clip that plays alone has no server.
        title = programme.scenario or BY_HAND
        own = programme.own_scenario is not None
        by_hand, mode = self._by_hand(), programme.dealer.mode
        choices = [*scenarios, *([] if own or programme.by_hand else [title]), *by_hand.values()]
        if choices != self._listed:
            self._listed = choices
            self.scenarios.clear()
            self.scenarios.addItems(choices)
            self.scenarios.view().setMinimumWidth(min(self.scenarios.view().sizeHintForColumn(0) + 24, 400))
        place = [*by_hand].index(mode) if programme.by_hand and mode in by_hand else 0
        self.scenarios.setCurrentIndex(choices.index(title) if own else len(scenarios) + place)
        about = scenarios[title].about if own else ""
        self.scenarios.setToolTip(f"<p>{escape(about or title)}</p>")
        self.seed.set_value(programme.seed)
