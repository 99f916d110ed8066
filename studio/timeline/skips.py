"""When a skip takes effect: as soon as it is both asked for and allowed."""

from studio.base.time import Ticks
from studio.timeline.log_reader import LogReader


class Skips:
    """Several skips that wait for the same thing count as one."""

    def __init__(self, log: LogReader) -> None:
        self._log = log
        self._asked_at: Ticks | None = None

    @property
    def waiting(self) -> bool:
        return self._asked_at is not None

    def cut(self, allowed_from: Ticks, end: Ticks) -> Ticks:
        """When a stretch ends: at a skip, or else at `end`. A skip not yet allowed goes on waiting."""
        if self._asked_at is None:
            self._asked_at = self._log.take_skip_before(end)
        time = end if self._asked_at is None else min(max(self._asked_at, allowed_from), end)
        self._log.discard_skips_before(time)
        return time

    def forget(self, before: Ticks) -> None:
        self._asked_at = None
        self._log.discard_skips_before(before)
