"""A round's place in a file of many, where one broken round must not spoil the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from studio.base.errors import InputError

R = TypeVar("R")


@dataclass(frozen=True)
class RoundEntry(Generic[R]):
    id: str
    place: str
    content: R | InputError

    def round(self) -> R:
        if isinstance(self.content, InputError):
            raise self.content
        return self.content


def find_entry(entries: Iterable[RoundEntry[R]], round_id: str, path: Path) -> RoundEntry[R]:
    found, unreadable = [], None
    for entry in entries:
        if entry.id == round_id:
            found.append(entry)
        elif not entry.id and isinstance(entry.content, InputError):
            unreadable = unreadable or entry.content
    if len(found) > 1:
        places = " and ".join(entry.place for entry in found[:5])
        raise InputError(f"the id {round_id} occurs more than once, at {places}", path)
    if not found:
        hint = f"; it may be at {unreadable.place}, which is broken: {unreadable.cause}" if unreadable else ""
        raise InputError(f"no round has the id {round_id}{hint}", path)
    return found[0]
