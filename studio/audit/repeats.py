"""Rounds that must play alike are laid out once.

A wheel's 100,000 books may differ only in their ids. Most of a slot's differ only in which symbols stand
around the same win, or around none, and few flows ever look at those.
"""

import re
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec

from studio.play.round_file import RoundFile
from studio.project.flow.parts.registry import CARDS, REELS
from studio.project.flow.symbol_watch import watching_symbols
from studio.project.project import Project
from studio.rounds.entries import RoundEntry, decode_fields
from studio.rounds.stake.single_spins import without_symbols

T = TypeVar("T")
_MOST_REMEMBERED = 8000
_MENTIONS_AN_ID = re.compile(r"(\b|\\n|round_)id\b")


class Repeats(Generic[T]):
    def __init__(self, project: Project, file: RoundFile) -> None:
        self._results: OrderedDict[bytes, T] = OrderedDict()
        self._file, self._ids_matter = file, _may_read_ids(project)
        self._bonus = project.reels.anticipation.symbol if project.reels else ""

    def result_of(self, entry: RoundEntry, work: Callable[[RoundEntry], T]) -> T:
        """What `work` gives. It must ignore the round's id and place, and read symbols only by a timeline."""
        if self._ids_matter or entry.fault:
            return work(entry)
        if (loose := self._loose_key(entry)) and loose in self._results:
            return self._recalled(loose)
        if (exact := _exact_key(entry)) in self._results:
            return self._recalled(exact)
        result, symbols_matter = watching_symbols(partial(work, entry))
        self._results[exact if symbols_matter or loose is None else loose] = result
        if len(self._results) > _MOST_REMEMBERED:
            self._results.popitem(last=False)
        return result

    def _recalled(self, key: bytes) -> T:
        self._results.move_to_end(key)
        return self._results[key]

    def _loose_key(self, entry: RoundEntry) -> bytes | None:
        if entry.kind != "book" or not entry.outlines:
            return None
        file = self._file
        form = without_symbols(entry.record.text, entry.outlines, file.bet, file.rows.hidden, self._bonus)
        return form and sha256(form).digest()


def _may_read_ids(project: Project) -> bool:
    """Any other part may read anything."""
    files = (file.model_dump_json() for file in project.outline.active.values())
    return not project.flow.parts.keys() <= {REELS, CARDS} or any(map(_MENTIONS_AN_ID.search, files))


def _exact_key(entry: RoundEntry) -> bytes:
    fields = decode_fields(entry.record.text)
    if "id" in fields and entry.id:
        # Some readers take a number as an id, and some only text.
        fields["id"] = msgspec.Raw(b'"id"' if bytes(fields["id"]).startswith(b'"') else b"0")
    return sha256(msgspec.json.encode(fields)).digest()
