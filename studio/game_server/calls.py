"""The log's record of one call."""

import json
from dataclasses import dataclass, field
from datetime import datetime

from studio.game_server.amounts import shown

_LONGEST_TEXT = 400


def _printable(text: str) -> str:
    """A page chooses some of these words, and must not write to the terminal through them."""
    return "".join(
        each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text[:_LONGEST_TEXT]
    )


@dataclass
class Call:
    name: str
    status: int | None
    """None if the connection was dropped."""
    words: str
    balance: int
    """After it, in millionths."""
    request: str = ""
    fault: str | None = None
    """One that the tester asked for."""
    delay_ms: float = 0
    time: datetime = field(default_factory=lambda: datetime.now().astimezone())

    def __post_init__(self) -> None:
        self.words, self.request = _printable(self.words), _printable(self.request)

    @property
    def failed(self) -> bool:
        return self.status != 200

    @property
    def clock(self) -> str:
        return self.time.strftime("%H:%M:%S.%f")[:-3]

    def line(self) -> str:
        status = self.status or "---"
        return f"{self.clock}  {self.name:<12}  {status}  {shown(self.balance):>12}  {self.words}"

    def json_line(self) -> str:
        record = {
            "time": self.time.isoformat(timespec="milliseconds"),
            "call": self.name,
            "status": self.status,
            "what": self.words,
            "balance": self.balance,
            "fault": self.fault,
            "delay_ms": self.delay_ms,
            "request": self.request,
        }
        return json.dumps(record)
