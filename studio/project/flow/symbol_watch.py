"""Whether a piece of work told one symbol from another. If not, it would go the same way on any board."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_noted: ContextVar[set[bool] | None] = ContextVar("symbols told apart", default=None)


def note_symbols_told_apart() -> None:
    """For whatever reads more of a symbol than whether it is the one that anticipation waits for."""
    if (noted := _noted.get()) is not None:
        noted.add(True)


def watching_symbols(work: Callable[[], T]) -> tuple[T, bool]:
    """Its result, and whether it told symbols apart."""
    noted: set[bool] = set()
    token = _noted.set(noted)
    try:
        return work(), bool(noted)
    finally:
        _noted.reset(token)
