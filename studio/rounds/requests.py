"""What a press asks of the server."""

from typing import Literal

from studio.base.model import Model


class Request(Model):
    action: Literal["wager", "advance", "bet"]
    """`wager` opens a round, `advance` asks for its next stage, and `bet` stakes on a hand."""
    stake: int = 0
    hand: int = 0
