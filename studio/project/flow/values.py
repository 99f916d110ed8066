"""What an expression can do with a value. A round's models are read as the JSON that they stand for."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NoReturn, Protocol

from studio.base.errors import InputError
from studio.base.model import Model
from studio.project.flow.symbol_watch import note_symbols_told_apart
from studio.rounds.slot import Symbol

MAX_NUMBER, MAX_ITEMS = 10**18, 100_000
_SCALARS = frozenset((str, int, float, bool, type(None)))
_NUMBERS = frozenset((int, float, bool))
_WEIGHT_OF_A_MODEL = 50
LISTS = (list, tuple)
"""For `isinstance`: a union would be built anew each time."""


class StepFault(InputError):
    """One step cannot be played. It is named, and the rest goes on."""


class Spender(Protocol):
    def spend(self, work: int) -> None: ...


class Named(dict[str, Any]):
    """Values or functions, by the names that expressions know them by."""

    def __init__(self, noun: str, known: Mapping[str, Any]) -> None:
        super().__init__(known)
        self._noun = noun

    def __missing__(self, name: str) -> NoReturn:
        raise StepFault(f"there is no {self._noun} {name!r}{_meant(name, self)}")


class ByName(dict[str, bool]):
    """Whatever it does not list is false."""

    def __missing__(self, name: str) -> bool:
        return False


def _meant(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name[:64], [each for each in known if len(each) <= 64][:200], 1)
    return f"; did you mean {close[0]!r}?" if close else ""


def _readable(value: Any) -> Iterable[str]:
    """The properties that count as fields. Its class says which: a round's own fields must have no say."""
    return getattr(type(value), "readable", ())


def fields_of(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [*value]
    own = [*vars(value), *(value.model_extra or ())] if _IS_MODEL[type(value)] else []
    return [*own, *_readable(value)]


class _ModelTypes(dict[type, bool]):
    """`isinstance` is slow for a model, whose class is an abstract one."""

    def __missing__(self, kind: type) -> bool:
        return self.setdefault(kind, issubclass(kind, Model))


_IS_MODEL = _ModelTypes()


def field(value: Any, name: str) -> Any:
    if _IS_MODEL[kind := type(value)]:
        if kind is Symbol:
            note_symbols_told_apart()
        if name in (own := value.__dict__) or name in (own := value.__pydantic_extra__ or {}):
            return own[name]
    elif isinstance(value, dict):
        try:
            return value[name]
        except KeyError:
            pass
    if name in _readable(value):
        return getattr(value, name)
    if not (known := fields_of(value)):
        raise StepFault(f"{described(value)} has no field {name!r}")
    hint = _meant(name, known) or f"; it has {', '.join(each[:40] for each in known[:12])}"
    raise StepFault(f"there is no field {name[:64]!r}{hint}")


def item(value: Any, key: Any) -> Any:
    if isinstance(key, str):
        return field(value, key)
    if not isinstance(value, list | tuple | str):
        raise StepFault(f"{described(value)} is not a list")
    if not -len(value) <= (position := whole(key)) < len(value):
        raise StepFault(f"there is no item {position}, counted from 0, in {described(value)}")
    return value[position]


def cut(spender: Spender, value: Any, first: Any, end: Any) -> Any:
    part = slice(first and whole(first), end and whole(end))
    return value[part] if isinstance(value, str) else walked(spender, value)[part]


def added(spender: Spender, left: Any, right: Any) -> Any:
    """Numbers add up. Text, with anything, joins; and so do lists."""
    if type(left) is int and type(right) is int:
        return number(left + right)
    total: Sequence[Any]
    if isinstance(left, str) or isinstance(right, str):
        total = text(left) + text(right)
        spender.spend(len(total) // 100)
    elif isinstance(left, LISTS):
        total = [*walked(spender, left), *walked(spender, right)]
    else:
        return number(number(left) + number(right))
    if len(total) > MAX_ITEMS:
        raise StepFault(f"it is longer than {MAX_ITEMS:,}")
    return total


def number(value: Any) -> float:
    if type(value) not in _NUMBERS:
        raise StepFault(f"{described(value)} is not a number")
    if not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise StepFault(f"a number cannot be beyond {MAX_NUMBER:,}")
    result: float = value
    return result


def whole(value: Any) -> int:
    if number(value) % 1:
        raise StepFault(f"{value} is not a whole number")
    return int(value)


def text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    if isinstance(value, int | float):
        return str(value) if isinstance(value, int) else f"{value:.12g}"
    if "name" in fields_of(value) and isinstance(name := field(value, "name"), str):
        return name
    raise StepFault(f"{described(value)} is not text")


def walked(spender: Spender, value: Any, work_each: int = 1) -> Sequence[Any]:
    if not isinstance(value, LISTS):
        raise StepFault(f"{described(value)} is not a list")
    spender.spend(len(value) * work_each)
    return value


def weighed(spender: Spender, value: Any) -> Any:
    """Ready to compare. A list that holds itself many times over is short to write, and long to compare."""
    if type(value) in _SCALARS:
        if type(value) is str and len(value) > 1000:
            spender.spend(len(value) // 100)
        return value
    if isinstance(value, LISTS):
        return [weighed(spender, each) for each in walked(spender, value)]
    if isinstance(value, dict):
        spender.spend(len(value))
        return {key: weighed(spender, each) for key, each in value.items()}
    note_symbols_told_apart()  # It may be one, or hold some.
    spender.spend(_WEIGHT_OF_A_MODEL)
    return value


def described(value: Any) -> str:
    """In a few words, whatever its size."""
    if isinstance(value, LISTS):
        return f"a list of {len(value):,}"
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:39] + "…")
    if type(value) in _SCALARS:
        return "null" if value is None else text(value)
    return "an object"
