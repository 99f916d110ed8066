"""A round's parts while a book's events are still adding to them, and what they become."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from studio.rounds.slot import Board, Cell, Symbol

Plain: TypeAlias = dict[str, Any]
"""The fields of a model in `studio.rounds.slot`, which checks them once the round is whole."""
BLANK = Symbol(name="X")
_EVENTS = ("events", "closing_events")


@dataclass
class SpinDraft:
    """One `reveal` and what follows it, be that a paid spin, a free spin or a respin."""

    board: Board
    hint: tuple[int, ...]
    modifiers: Plain
    expansions: dict[int, Plain] = field(default_factory=dict)
    steps: list[Plain] = field(default_factory=list)
    boost: Plain | None = None
    trigger: Plain | None = None
    locked: list[Cell] = field(default_factory=list)
    prizes: list[tuple[Cell, int]] = field(default_factory=list)
    claimed: int = 0
    """What its events say that it won, which at the cap is more than is paid."""
    stated_total: int | None = None
    win: int = 0
    total: int = 0
    events: list[Plain] = field(default_factory=list)
    closing_events: list[Plain] = field(default_factory=list)

    def as_spin(self) -> Plain:
        kept = ("board", "hint", "modifiers", "steps", "boost", "trigger", "win", "total", *_EVENTS)
        return {name: getattr(self, name) for name in kept} | {"expansions": list(self.expansions.values())}


@dataclass
class FeatureDraft:
    holds: bool
    awarded: int
    spins: list[SpinDraft] = field(default_factory=list)
    win: int = 0
    closing_events: list[Plain] = field(default_factory=list)

    def as_feature(self) -> Plain:
        shared = {"awarded": self.awarded, "win": self.win, "closing_events": self.closing_events}
        if self.holds:
            return {"kind": "hold_and_win", **shared, **self._hold_and_win()}
        return {"kind": "free_spins", **shared, "spins": [spin.as_spin() for spin in self.spins]}

    def _hold_and_win(self) -> Plain:
        # The book's own counter starts at 0 or at 1 and repeats its resets, so it is counted afresh.
        respins, left = [], self.awarded
        for spin in self.spins:
            left = self.awarded if spin.locked else max(left - 1, 0)
            events = [
                event for part in (vars(spin), *spin.steps) for key in _EVENTS for event in part.get(key, ())
            ]
            respins.append({"board": spin.board, "locked": spin.locked, "left": left, "events": events})
        prizes, unpaid = [], self.win
        for cell, amount in (prize for spin in self.spins for prize in spin.prizes):
            if paid := min(amount, unpaid):
                prizes.append({"cell": cell, "amount": paid})
                unpaid -= paid
        first = self.spins[0].board
        blanks = Counter(each for reel in first for each in reel if each.prize is None)
        blank = max(blanks, key=blanks.__getitem__, default=BLANK)
        return {"board": [[blank] * len(reel) for reel in first], "respins": respins, "prizes": prizes}


def settle(paid: SpinDraft | None, features: list[FeatureDraft], payout: int) -> None:
    """Work out each win and running total, none of which passes the payout."""
    total = 0
    for part in (FeatureDraft(False, 0, [paid] if paid else []), *features):
        opening = total
        for spin in part.spins:
            stated = total + spin.claimed if spin.stated_total is None else spin.stated_total
            spin.win = min(spin.claimed, payout - total)
            spin.total = total = min(max(stated, total), payout)
        # Not `freeSpinEnd.amount`, which can be one short, or 0, or include the base win.
        part.win = total - opening
