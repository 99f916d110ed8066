"""Faults that are waiting for a call."""

import re
from dataclasses import dataclass

from studio.base.errors import InputError
from studio.game_server.errors import ERRORS

PLAY, REPLAY = "play", "replay"
CALLS = "authenticate", PLAY, "end-round", "balance", "event", REPLAY
LOST_ANSWER, LOST_REQUEST = "lost-answer", "lost-request"
"""The connection drops once the server has done what it was asked, or before it has heard."""
FAULTS = {LOST_ANSWER: "Answer lost", LOST_REQUEST: "Request lost"} | {
    code: kind.title for code, kind in ERRORS.items()
}
"""Each with its title."""


@dataclass
class PlannedFault:
    call: str
    fault: str
    calls_to_go: int = 1


class FaultPlan:
    def __init__(self, *planned: PlannedFault) -> None:
        self.planned = list(planned)

    def take(self, call: str) -> str | None:
        """The fault that meets this call. Each happens once."""
        for each in self.planned:
            each.calls_to_go -= each.call == call
        due = next((each.fault for each in self.planned if not each.calls_to_go), None)
        self.planned = [each for each in self.planned if each.calls_to_go]
        return due


def parse_fault(text: str) -> PlannedFault:
    """`play:3=lost-answer` meets the third play. Without a number, the first."""
    if not (parts := re.fullmatch(r"\s*([\w-]+)\s*(?::\s*([1-9][0-9]{0,8}))?\s*=\s*([\w-]+)\s*", text)):
        raise InputError("write CALL=FAULT or CALL:N=FAULT, with N from 1, as in play:3=lost-answer")
    if (call := parts[1].lower()) not in CALLS:
        raise InputError(f"{parts[1]!r} is not a call; there are {', '.join(CALLS)}")
    if (fault := next((each for each in FAULTS if each.lower() == parts[3].lower()), None)) is None:
        raise InputError(f"{parts[3]!r} is not a fault; there are {', '.join(FAULTS)}")
    return PlannedFault(call, fault, int(parts[2] or 1))
