"""The page for the market whose rules the game obeys."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QFormLayout

from studio.project.market import CAUTION, Market
from studio.project.market_library import OWN_MARKET, market_library
from studio.project.settings import GameType
from ui.dialogs import Button, ask
from ui.panels.settings.page import Page, plain_label
from ui.widgets.chooser import Chooser
from ui.widgets.forms import hint

_MARKET = ("settings", "market")
_NONE = (
    "Choose a market, and the game waits out its least length and loses the switches that it bars. "
    "Problems then lists any return at or below the stake that is still celebrated."
)


class MarketPage(Page):
    title = "Market"

    def rows(self) -> object:
        return (self.project.settings.market is None,)

    def build(self, form: QFormLayout) -> None:
        chooser = self.editors[_MARKET] = Chooser("Market")
        chooser.activated.connect(
            lambda row: self.panel.bench.tasks.start(self._choose(chooser.itemData(row)))
        )
        self.controls.on_refresh(partial(self._list_markets, chooser))
        form.addRow(plain_label("Market"), chooser)
        if (market := self.project.settings.market) is None:
            form.addRow(hint(_NONE))
            return
        path = ("settings", "game_type")
        tip = "It decides which least length applies. With Auto, a game with reels is a slot."
        self._add(form, "Game type", self._choice("Game type", path, get_args(GameType)), path, tip)
        form.addRow(notes := hint(""))
        notes.setAccessibleName("About the market")
        self.controls.on_refresh(lambda: notes.setText(self._notes()))
        self.add_fields(form, market, _MARKET, "market ")

    def _notes(self) -> str:
        project = self.project
        least = f"Each game lasts at least {project.least_game_ms / 1000:g} s. " * bool(project.least_game_ms)
        about = project.settings.market.about if project.settings.market else ""
        return f"{least}{about}\n{CAUTION}".strip()

    def _list_markets(self, chooser: Chooser) -> None:
        own, library = self.project.settings.market, market_library()
        choices: list[tuple[str, Market | None]] = [("None", None)]
        choices += ((each.title, each) for each in library.values())
        if own and own not in library.values():
            choices.append((own.title + " (edited)" * (own.name in library), own))
        if own != OWN_MARKET:
            choices.append(("Write your own", OWN_MARKET))
        chooser.clear()
        for title, market in choices:
            chooser.addItem(title, market)
        chooser.setCurrentIndex([market for _, market in choices].index(own))

    async def _choose(self, market: Market | None) -> None:
        own = self.project.settings.market
        if own not in (None, market, OWN_MARKET, *market_library().values()):
            question = "This project's profile has edits of its own. Discard them?"
            if await ask(self.panel.window(), question, Button.Discard | Button.Cancel) != Button.Discard:
                self.refresh()
                return
        self.edit("Market", _MARKET, market)
