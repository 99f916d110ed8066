"""Rounds that differ only in their id play alike. A wheel's 100,000 books may hold a dozen outcomes."""

import re
from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec

from studio.project.flow.parts.registry import BUILT_IN
from studio.project.project import Project
from studio.rounds.entries import RoundEntry

T = TypeVar("T")
_MOST_REMEMBERED = 2000
_MENTIONS_AN_ID = re.compile(r"(\b|\\n|round_)id\b")
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class Repeats(Generic[T]):
    def __init__(self, project: Project) -> None:
        self._results: OrderedDict[bytes, T] = OrderedDict()
        self._ids_matter = _may_read_ids(project)

    def result_of(self, entry: RoundEntry, work: Callable[[RoundEntry], T]) -> T:
        """What `work` gives, which must not hold the round's id or its place."""
        if self._ids_matter or entry.fault:
            return work(entry)
        if (key := _digest(entry)) in self._results:
            self._results.move_to_end(key)
            return self._results[key]
        result = self._results[key] = work(entry)
        if len(self._results) > _MOST_REMEMBERED:
            self._results.popitem(last=False)
        return result


def _may_read_ids(project: Project) -> bool:
    """A studio's own part may read anything."""
    files = (file.model_dump_json() for file in project.outline.active.values())
    return not project.flow.parts.keys() <= BUILT_IN.keys() or any(map(_MENTIONS_AN_ID.search, files))


def _digest(entry: RoundEntry) -> bytes:
    fields = _decode_fields(entry.record.text)
    if "id" in fields and entry.id:
        # Some readers take a number as an id, and some only text.
        fields["id"] = msgspec.Raw(b'"id"' if bytes(fields["id"]).startswith(b'"') else b"0")
    return sha256(msgspec.json.encode(fields)).digest()
