"""What a round reader is. To add one, write a module with a `READER` in `studio.rounds.readers`."""

from collections.abc import Callable, Set
from functools import cache
from typing import Any, NamedTuple

from studio.rounds.cards import CardRound
from studio.rounds.slot import SlotRound


class Reader(NamedTuple):
    one: str
    """What a record is called in messages, such as `a Hedge'Em record`."""
    recognises: Callable[[Set[str]], bool]
    """By a record's keys. It is asked before the record is taken for one of Winstage's own."""
    read: Callable[[Any], SlotRound | CardRound]
    """From the record as plain data. It raises `InputError` for a bad one."""
    id_key: str = "id"
    bets_in_stages: bool = False
    """True if it gives a `CardRound`."""


@cache
def readers() -> dict[str, Reader]:
    """By the names of their modules, and in that order."""
    from studio.base.discovery import modules_of

    return {module.__name__: module.READER for module in modules_of("studio.rounds.readers")}
