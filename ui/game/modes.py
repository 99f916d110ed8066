"""The choice of which mode's rounds are dealt in play by hand."""

from PySide6.QtWidgets import QToolBar

from ui.playback.programme import Programme
from ui.widgets.chooser import Chooser


class ModeBox(Chooser):
    """It is on the bar only while the project's rounds have several modes."""

    def __init__(self, programme: Programme, bar: QToolBar) -> None:
        super().__init__("Mode to deal")
        self.setToolTip("The mode that play by hand deals, and its cost in stakes")
        self.setFixedWidth(124)
        self._programme, self._place = programme, bar.addWidget(self)
        self._modes: dict[str, float] = {}
        self.activated.connect(lambda row: programme.set_mode([*self._modes][row]))
        programme.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        dealer = self._programme.dealer
        if (modes := dealer.pool.modes if dealer.pool else {}) != self._modes:
            self._modes = modes
            self.clear()
            self.addItems([name if cost == 1 else f"{name} ×{cost:g}" for name, cost in modes.items()])
        self._place.setVisible(len(modes) > 1)
        self.setCurrentIndex([*modes].index(dealer.mode) if dealer.mode else 0)
