"""How many BONUS symbols trigger the feature, as far as the rounds show."""

from collections import Counter

from studio.from_rounds.highlights import scatter_reels
from studio.rounds.slot import Spin


class TriggerCounts:
    """Of paid spins, or of free ones."""

    def __init__(self) -> None:
        self._triggering, self._idle = set[int](), {0}
        self._hinted: Counter[int] = Counter()

    def learn(self, spin: Spin, capped: bool) -> None:
        stopped = scatter_reels(spin.board)
        if spin.trigger and spin.trigger.cells:
            self._triggering.add(max(len(stopped), len(scatter_reels(spin.last_board))))
        elif not (spin.trigger or capped):
            self._idle.add(len(stopped))
        if hinted := [reel for reel, hint in enumerate(spin.hint) if hint]:
            self._hinted[1 + sum(reel < hinted[0] for reel in stopped)] += 1

    @property
    def required(self) -> int:
        """0 if none triggers. The fewest may never land, but the server's hint begins one short of it."""
        fewest = min(self._triggering, default=0)
        hinted = (count for count, _ in self._hinted.most_common(1) if max(self._idle) < count < fewest)
        return next(hinted, fewest)
