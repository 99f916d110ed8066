"""Hands a take's entries to the flow as it asks for them."""

from bisect import bisect_right
from collections import deque

from studio.base.time import NEVER, Ticks
from studio.timeline.log import Answer, Drop, Press, Skip, Switch, Switches, Take


def _at_normal_speed(switches: Switches) -> Switches:
    return switches.model_copy(update={"fast": False}) if switches.fast else switches


class LogReader:
    def __init__(self, take: Take, bars_fast_play: bool = False) -> None:
        self._presses = deque(entry for entry in take.log if isinstance(entry, Press))
        self._skips = deque(sorted(entry.at for entry in take.log if isinstance(entry, Skip)))
        self._drops = deque(
            sorted((entry for entry in take.log if isinstance(entry, Drop)), key=lambda drop: drop.at)
        )
        # Reversed, so that the first answer to a token counts and a repeat releases nothing.
        self._answers = {entry.token: entry for entry in reversed(take.log) if isinstance(entry, Answer)}
        self._first_switches = take.switches
        self.switch_entries = sorted(
            (entry for entry in take.log if isinstance(entry, Switch)), key=lambda entry: entry.at
        )
        if bars_fast_play:
            self._first_switches = _at_normal_speed(take.switches)
            self.switch_entries = [
                Switch(at=entry.at, switches=_at_normal_speed(entry.switches))
                for entry in self.switch_entries
            ]

    @property
    def next_press(self) -> Press | None:
        return self._presses[0] if self._presses else None

    def take_press(self) -> Press:
        return self._presses.popleft()

    @property
    def is_undisturbed(self) -> bool:
        """Whether no skip and no lost connection is still to come."""
        return not (self._skips or self._drops)

    @property
    def next_drop_at(self) -> Ticks:
        return self._drops[0].at if self._drops else NEVER

    def take_drop_before(self, time: Ticks) -> Drop | None:
        return self._drops.popleft() if self._drops and self._drops[0].at < time else None

    def answer_to(self, token: int) -> Answer | None:
        return self._answers.get(token)

    def take_skip_before(self, time: Ticks) -> Ticks | None:
        return self._skips.popleft() if self._skips and self._skips[0] < time else None

    def discard_skips_before(self, time: Ticks) -> None:
        while self.take_skip_before(time) is not None:
            pass

    def switches_at(self, time: Ticks) -> Switches:
        if not self.switch_entries:
            return self._first_switches
        count = bisect_right(self.switch_entries, time, key=lambda entry: entry.at)
        return self.switch_entries[count - 1].switches if count else self._first_switches
