"""How an audit plays each round, and what it holds them to."""

from pathlib import Path
from typing import NamedTuple

from studio.play.browsing.wager import Wager
from studio.play.scripts import scripted_log
from studio.project.market import Market
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.project.settings import Orientation
from studio.rounds.cards import Bet
from studio.timeline.log import Switches, Take


class Terms(NamedTuple):
    project: Project
    market: Market | None = None
    fast: bool = False
    orientation: Orientation = "landscape"
    bets: tuple[Bet, ...] = ()
    """On every card round."""
    root: Path | None = None
    """The project's folder. Without it, the lengths of its sounds are not judged."""

    def with_bets(self, scenario: Scenario) -> Scenario:
        """A card round with no bet would never show a win, so it is given one on the winning hand."""
        if self.bets:
            return scenario.model_copy(update={"bets": self.bets})
        wager = Wager(None, "hole", self.project.settings.currency.unit)
        return scenario if scenario.bets else wager.placed_on(scenario)

    def take(self, scenario: Scenario) -> Take:
        """The server answers at once, so no game is ever shorter. A bet that it declines is left out."""
        log = scripted_log(self.project, scenario, 0, lambda _declined: None)
        switches = Switches(fast=self.fast, stake=self.project.settings.currency.unit)
        return Take(log=log, switches=switches, orientation=self.orientation)
