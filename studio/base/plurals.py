"""A count with its noun, and a list cut short."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def abridged(things: Sequence[object], most: int, separator: str = ", ") -> str:
    """The first few, and a count of the rest."""
    more = [f"and {len(things) - most:,} more"] if things[most:] else []
    return separator.join([*map(str, things[:most]), *more])
