"""Small checks on plain data. Each raises a `ValueError` that starts with the place of the bad value."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any, NoReturn, TypeAlias

from studio.particles.keys import LARGEST

Check: TypeAlias = Callable[[Any, str], None]

MAX_LIST_LENGTH = 4096


def refuse(place: str, cause: str) -> NoReturn:
    raise ValueError(f"{place}: {cause}")


def should_be(wanted: str, value: Any, place: str) -> NoReturn:
    refuse(place, f"should be {wanted}, not {repr(value)[:40]}")


def unknown_key(name: str, known: Collection[str], place: str) -> NoReturn:
    close = get_close_matches(str(name)[:40], known, n=1)
    refuse(
        f"{place}.{str(name)[:40]}", "is not a known key" + (f"; did you mean {close[0]}?" if close else "")
    )


def number(low: float = -LARGEST, high: float = LARGEST, *, whole: bool = False) -> Check:
    def check(value: Any, place: str) -> None:
        if isinstance(value, bool) or not isinstance(value, int | float):
            should_be("a number", value, place)
        if not low <= value <= high:
            should_be(f"from {low:,.10g} to {high:,.10g}", value, place)
        if whole and value != int(value):
            should_be("a whole number", value, place)

    return check


def switch(value: Any, place: str) -> None:
    if not isinstance(value, bool):
        should_be("true or false", value, place)


def text(value: Any, place: str) -> None:
    if not isinstance(value, str):
        should_be("text", value, place)


def one_of(names: Collection[str]) -> Check:
    def check(value: Any, place: str) -> None:
        if not isinstance(value, str) or value not in names:
            should_be("one of " + ", ".join(filter(None, names)), value, place)

    return check


def list_of(item: Check, fewest: int = 1, most: int = MAX_LIST_LENGTH) -> Check:
    def check(value: Any, place: str) -> None:
        if not isinstance(value, list):
            should_be("a list", value, place)
        if not fewest <= len(value) <= most:
            refuse(place, f"has {len(value):,} entries, and should have from {fewest} to {most:,}")
        for index, entry in enumerate(value):
            item(entry, f"{place}.{index}")

    return check


def one_or_list(item: Check, fewest: int = 1, most: int = MAX_LIST_LENGTH) -> Check:
    several = list_of(item, fewest, most)
    return lambda value, place: (several if isinstance(value, list) else item)(value, place)


def fields(checks: Mapping[str, Check], required: Collection[str] = ()) -> Check:
    def check(value: Any, place: str) -> None:
        if not isinstance(value, dict):
            should_be("an object", value, place)
        for name, entry in value.items():
            if name not in checks:
                unknown_key(name, checks, place)
            checks[name](entry, f"{place}.{name}")
        for name in required:
            if name not in value:
                refuse(f"{place}.{name}", "is missing")

    return check
