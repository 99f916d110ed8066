"""What each of a book's events does to the round that is being read."""

from collections.abc import Callable
from typing import Any

from studio.base.errors import InputError
from studio.rounds.slot import Strips
from studio.rounds.stake import events
from studio.rounds.stake.board import BookBoard, at_bet
from studio.rounds.stake.drafts import FeatureDraft, Plain, SpinDraft
from studio.rounds.stake.published import Game
from studio.rounds.stake.rows import Rows


class Reading:
    def __init__(self, game: Game, rows: Rows, bet: int, payout: int) -> None:
        self._game, self._rows, self._bet, self._payout = game, rows, bet, payout
        self.paid: SpinDraft | None = None
        self.features: list[FeatureDraft] = []
        self.events: list[Plain] = []
        """The studio's own, before the first reveal."""
        self.strips: Strips = ()
        """Those of the first reveal."""
        self._feature: FeatureDraft | None = None
        self._latest: SpinDraft | None = None
        self._board = BookBoard([], bet, rows.hidden)
        self._modifiers: Plain = {}
        self._between_spins = True
        self._awarded = 0
        """Spins in all, as last told, for the feature that is open or about to open."""

    @property
    def _spin(self) -> SpinDraft:
        if self._latest is None:
            raise InputError("comes before any reveal")
        return self._latest

    def _money(self, amount: int) -> int:
        return min(at_bet(amount, self._bet), self._payout)

    def reveal(self, event: events.Reveal) -> None:
        self._board = BookBoard(event.board, self._bet, self._rows.hidden)
        spin = SpinDraft(self._board.visible(), event.anticipation, self._modifiers)
        holds = event.gameType == events.RESPIN_GAME
        if self._latest is None:
            strips = self._game.strips.get(event.gameType, ())
            self.strips = strips if len(strips) == len(event.board) and all(strips) else ()
        if self._latest is None and not (self._awarded or holds):
            self.paid = spin
        else:
            if self._feature is None or (holds and not self._feature.holds):
                self._feature = FeatureDraft(holds, self._awarded)
                self.features.append(self._feature)
            self._feature.spins.append(spin)
        self._latest, self._between_spins = spin, False

    def pass_on(self, event: Plain) -> None:
        """One of the studio's own, where it occurred. Each `reel` and `row` in it gains a `cell`."""
        spin, events = self._latest, self.events
        if spin and self._feature is None and self.features:
            events = self.features[-1].closing_events
        elif spin and self._between_spins:
            events = spin.closing_events
        elif spin and spin.steps:
            events = spin.steps[-1].setdefault(
                "closing_events" if "tumble" in spin.steps[-1] else "events", []
            )
        elif spin:
            events = spin.events
        events.append(self._board.with_cells(event, self._rows.first_in_wins))

    def count_spin(self, event: events.SpinCounter) -> None:
        self._awarded, self._between_spins = max(self._awarded, event.total), True

    def award_spins(self, event: events.Award) -> None:
        if self._latest and event.totalFs > self._awarded:
            # A retrigger can be sent twice, the second time pointing at no scatter.
            board, earlier = self._board.visible(), self._spin.trigger
            named = self._board.cells(event.positions, self._rows.first_in_triggers)
            cells = [(reel, row) for reel, row in named if board[reel][row].scatter]
            self._spin.trigger = {"cells": earlier["cells"] if earlier else cells, "spins": event.totalFs}
        self._awarded = max(self._awarded, event.totalFs)

    def end_feature(self, _event: object) -> None:
        self._feature, self._awarded, self._modifiers = None, 0, {}

    def add_wins(self, event: events.WinInfo) -> None:
        spin = self._spin
        spin.claimed = min(spin.claimed + self._money(event.totalWin), self._payout)
        spin.steps.append({"wins": [self._win(each) for each in event.wins], "spin_win": spin.claimed})

    def _win(self, win: events.BookWin) -> Plain:
        meta, cells = win.meta or events.WinMeta(), self._board.cells(win.positions, self._rows.first_in_wins)
        multiplier = meta.globalMult * meta.clusterMult if meta.multiplier is None else meta.multiplier
        shared = {"symbol": win.symbol, "amount": self._money(win.win), "cells": cells}
        shared["multiplier"] = max(multiplier, 1)
        if meta.lineIndex is not None:
            path, board = self._game.paylines.get(meta.lineIndex, ()), self._spin.board
            # The config that lies beside a file may be another game's.
            fits = len(path) == len(board) and all(0 <= row < len(board[at]) for at, row in enumerate(path))
            fits = fits and all(path[reel] == row for reel, row in cells)
            return {**shared, "kind": "line", "line": meta.lineIndex, "path": path if fits else ()}
        if meta.ways is not None:
            return {**shared, "kind": "ways", "ways": meta.ways}
        return {**shared, "kind": "cluster" if win.clusterSize else "line" if win.kind else "scatter"}

    def set_tumble_win(self, event: events.Total) -> None:
        spin = self._spin
        spin.claimed = self._money(event.amount)
        if spin.steps and spin.boost is None:
            spin.steps[-1]["spin_win"] = spin.claimed

    def set_win(self, event: events.Total) -> None:
        self._spin.claimed = self._money(event.amount)

    def set_total(self, event: events.Total) -> None:
        if self._latest:
            self._latest.stated_total = self._money(event.amount)
        self._between_spins = True

    def tumble(self, event: events.TumbleBoard) -> None:
        spin, removed = self._spin, self._board.cells(event.explodingSymbols)
        self._board.tumble(event)
        if not spin.steps or "tumble" in spin.steps[-1]:
            spin.steps.append({"wins": (), "spin_win": spin.claimed})
        spin.steps[-1]["tumble"] = {"removed": removed, "board": self._board.visible()}

    def set_global_multiplier(self, event: events.GlobalMultiplier) -> None:
        self._modify(multiplier=event.globalMult)

    def set_grid_multipliers(self, event: events.GridMultipliers) -> None:
        self._modify(
            cells=[
                {"cell": (reel, row), "multiplier": multiplier}
                for reel, column in enumerate(event.gridMultipliers)
                for row, multiplier in enumerate(column)
                if multiplier > 0
            ]
        )

    def _modify(self, **changes: object) -> None:
        self._modifiers = self._modifiers | changes
        if self._between_spins:
            return  # The next reveal takes them.
        if self._spin.steps:
            self._spin.steps[-1]["modifiers"] = self._modifiers
        else:
            self._spin.modifiers = self._modifiers

    def boost(self, event: events.BoardMultiplier) -> None:
        spin, cells = self._spin, self._board.cells(event.multInfo.positions)
        spin.boost = {"cells": cells, "multiplier": event.winInfo.boardMult}
        spin.claimed = self._money(event.winInfo.totalWin)

    def expand_wilds(self, event: events.NewWilds | events.HeldWilds) -> None:
        spin = self._spin
        for wild in event.newWilds if isinstance(event, events.NewWilds) else event.existingWilds:
            cell, symbol = self._board.expand(wild)
            held = isinstance(event, events.HeldWilds)
            spin.expansions.setdefault(wild.reel, {"cell": cell, "held": held})["symbol"] = symbol

    def lock_prizes(self, event: events.NewPrizes) -> None:
        spin = self._respin()
        spin.locked += [cell for cell in self._board.cells(event.newPrizes) if cell not in spin.locked]

    def collect_prizes(self, event: events.PrizeWins) -> None:
        spin = self._respin()
        spin.claimed = self._money(event.totalWin)
        cells = (self._board.cell(each, self._rows.first_in_wins) for each in event.wins)
        spin.prizes = [
            (cell, self._money(each.prize)) for each, cell in zip(event.wins, cells, strict=True) if cell
        ]

    def _respin(self) -> SpinDraft:
        """Prizes make a feature Hold and Win, whatever its `gameType` is called."""
        spin = self._spin
        if self._feature is None:
            raise InputError("comes outside any feature")
        self._feature.holds = True
        return spin


HANDLERS: dict[str, tuple[type, Callable[[Reading, Any], None]]] = {
    "reveal": (events.Reveal, Reading.reveal),
    "winInfo": (events.WinInfo, Reading.add_wins),
    "setWin": (events.Total, Reading.set_win),
    "setTotalWin": (events.Total, Reading.set_total),
    "freeSpinTrigger": (events.Award, Reading.award_spins),
    "freeSpinRetrigger": (events.Award, Reading.award_spins),
    "updateFreeSpin": (events.SpinCounter, Reading.count_spin),
    "freeSpinEnd": (dict, Reading.end_feature),
    "tumbleBoard": (events.TumbleBoard, Reading.tumble),
    "updateTumbleWin": (events.Total, Reading.set_tumble_win),
    "updateGlobalMult": (events.GlobalMultiplier, Reading.set_global_multiplier),
    "updateGrid": (events.GridMultipliers, Reading.set_grid_multipliers),
    "boardMultiplierInfo": (events.BoardMultiplier, Reading.boost),
    "newExpandingWilds": (events.NewWilds, Reading.expand_wilds),
    "updateExpandingWilds": (events.HeldWilds, Reading.expand_wilds),
    "newStickySymbols": (events.NewPrizes, Reading.lock_prizes),
    "prizeWinInfo": (events.PrizeWins, Reading.collect_prizes),
}
