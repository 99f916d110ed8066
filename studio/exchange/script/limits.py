"""How much text is read at once. Each limit is well above what a game's scene file holds."""

from typing import NoReturn

from studio.base.errors import InputError

MAX_TEXT_BYTES = 2**20
MAX_DEPTH = 150
"""For brackets within brackets, and constants made of constants."""
MAX_VALUES = 200_000
"""For all that spreads, ranges and joined strings make, and for a config with its constants filled in."""
MAX_EMITTERS = 200
MAX_PARTS = 1000
"""For one emitter's keys, animations and wells, and for the calls on it."""
MAX_PARSING_S = 2
"""Processor time. Only text that is far from valid needs as much."""


def refuse_deeper(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"is nested too deeply; the limit is {MAX_DEPTH} levels", place=f"line {line}")


def refuse_growth(line: int) -> NoReturn:
    raise InputError(f"expands to too much; the limit is {MAX_VALUES:,} values", place=f"line {line}")


def refuse_more_parts(count: int, what: str, line: int) -> None:
    if count > MAX_PARTS:
        raise InputError(f"has {count:,} {what}; the limit is {MAX_PARTS:,}", place=f"line {line}")
