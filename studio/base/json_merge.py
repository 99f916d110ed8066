"""Comparing and merging plain data. The order of keys counts: layers of one depth are drawn in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MISSING: Any = object()


def same(one: Any, other: Any) -> bool:
    """Unlike `==`, this tells `true` from 1, and one order of keys from another."""
    if isinstance(one, dict) and isinstance(other, dict):
        return list(one) == list(other) and all(map(same, one.values(), other.values()))
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def reordered(before: dict[str, Any], after: dict[str, Any]) -> bool:
    return [key for key in before if key in after] != [key for key in after if key in before]


def woven(leading: Iterable[str], other: Iterable[str]) -> list[str]:
    """The keys of `leading`, with each that only `other` has after the one that it follows there."""
    keys, last = list(leading), None
    known = set(keys)
    for key in other:
        if key not in known:
            keys.insert(0 if last is None else keys.index(last) + 1, key)
        last = key
    return keys


@dataclass
class Merger:
    mine_wins: bool
    clashes: list[tuple[str, ...]] = field(default_factory=list)
    """The paths that both sides changed, each in its own way."""

    def merge(self, base: Any, mine: Any, theirs: Any, path: tuple[str, ...] = ()) -> Any:
        if same(mine, base) or same(mine, theirs):
            return theirs
        if same(theirs, base):
            return mine
        if isinstance(mine, dict) and isinstance(theirs, dict) and isinstance(base, dict):
            return self._objects(base, mine, theirs, path)
        rows = [_by_id(side) for side in (base, mine, theirs)]
        if None not in rows:
            return list(self.merge(rows[0], rows[1], rows[2], path).values())
        self.clashes.append(path)
        return mine if self.mine_wins else theirs

    def _objects(
        self, base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any], path: tuple[str, ...]
    ) -> dict[str, Any]:
        my_order = reordered(base, mine)
        if my_order and reordered(base, theirs) and reordered(mine, theirs):
            self.clashes.append((*path, "(order)"))
            my_order = self.mine_wins
        merged = {}
        for key in woven(mine, theirs) if my_order else woven(theirs, mine):
            was, own, other = (side.get(key, MISSING) for side in (base, mine, theirs))
            if (value := self.merge(was, own, other, (*path, key))) is not MISSING:
                merged[key] = value
        return merged


def _by_id(rows: Any) -> dict[str, Any] | None:
    if not (isinstance(rows, list) and all(isinstance(row, dict) and "id" in row for row in rows)):
        return None
    found = {str(row["id"]): row for row in rows}
    return found if len(found) == len(rows) else None
