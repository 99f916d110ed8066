"""The skips and drops that have been added to a scenario or a recording."""

from collections.abc import Sequence

from studio.base.time import Ticks
from studio.play.server_faults import LOST_AFTER
from studio.timeline.log import Drop, Entry, Skip


class Interruptions:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = list(entries)
        self._lost: dict[Drop, int] = {}

    @property
    def lost_answers(self) -> list[int]:
        """The tokens of the answers that a drop comes before."""
        return [token for drop, token in self._lost.items() if drop in self.entries]

    def add(self, entry: Skip | Drop) -> None:
        self.forget_from(entry.at)
        self.entries.append(entry)

    def lose_answer(self, asked_at: Ticks, token: int) -> None:
        self.forget_from(asked_at)
        self._lost[drop := Drop(at=asked_at + LOST_AFTER)] = token
        self.entries.append(drop)

    def forget_from(self, time: Ticks) -> None:
        """After a change at `time`, later ones would no longer fall where they were aimed."""
        self.entries = [entry for entry in self.entries if (entry.at or 0) < time]
