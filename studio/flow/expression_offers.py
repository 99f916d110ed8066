"""What could be written in a step's field, found among the values that it has in a real round."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from keyword import iskeyword
from typing import Any, NamedTuple

from studio.base.money import Currency
from studio.flow.placeholder import in_brief
from studio.flow.step_visits import Visit
from studio.project.flow.expression_text import enclosed
from studio.project.flow.values import StepFault, field, fields_of

_MOST_ITEMS, _MOST_FIELDS, _ROOM = 8, 60, 44
_WRAPPINGS = {"money": ("at_bet({})",), "list": ("range({})",), "text": ("money(at_bet({}))",)}
"""What a whole number may be meant as, by the kind of the field."""
_MONEY_WORDS = re.compile("win|prize|amount|pay|award", re.IGNORECASE)
_FACTOR_WORDS = re.compile("mult|value|total$", re.IGNORECASE)
_USUAL = {
    "index": "0",
    "count": "5",
    "apart": "200",
    "across": "0",
    "down": "-100",
    "name": "''",
    "key": "''",
}


class Offer(NamedTuple):
    title: str
    expression: str


class Help(NamedTuple):
    """A function's docstring, taken apart."""

    name: str
    arguments: list[str]
    required: int
    about: str


def shown(value: Any, kind: str, currency: Currency, room: int = _ROOM) -> str:
    """As a field of that kind would take it."""
    if kind == "flag":
        return "yes" if value else "no"
    if kind in ("money", "length") and type(value) in (int, float) and value >= 0:
        return currency.show(round(value)) if kind == "money" else f"{value:g} ms"
    if kind == "place" and isinstance(value, tuple) and all(type(each) in (int, float) for each in value):
        return ", ".join(f"{each:.0f}" for each in value)
    count = f"{len(value)} × " if kind == "list" and isinstance(value, list | tuple) else ""
    return count + in_brief(value, room)


def value_or_none(visit: Visit | None, expression: str) -> Any:
    try:
        return visit.value(expression) if visit else None
    except StepFault:
        return None


def parts_of(expression: str, value: Any) -> list[Offer]:
    """An object's fields, or a list's first items and what can be said of them all."""
    if isinstance(value, list | tuple):
        items = [Offer(f"Item {n + 1}", f"{expression}[{n}]") for n in range(min(len(value), _MOST_ITEMS))]
        columns = [
            Offer(f"Each one's {each.title}", f"[{each.expression} for each in {expression}]")
            for each in (parts_of("each", value[0]) if value and fields_of(value[0]) else ())
        ]
        last = [Offer("The last", f"{expression}[-1]")] * (len(value) > 1)
        return [Offer("How many", f"len({expression})"), *items, *last, *columns]
    return [
        Offer(name[:60], f"{expression}.{name}" if _is_plain(name) else f"{expression}[{name!r}]")
        for name in fields_of(value)[:_MOST_FIELDS]
    ]


def _is_plain(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not iskeyword(name)


def _is_a_cell(value: Any) -> bool:
    return "cell" in fields_of(value) and field(value, "cell") is not None


def likely(visit: Visit, names: list[str], kind: str) -> Iterator[str]:
    """Expressions of that kind, from these values and their own fields. The first name is the nearest."""
    has_cells = "cell" in visit.playing.functions
    for name in names:
        whole = value_or_none(visit, name)
        inner = [] if isinstance(whole, list | tuple) else parts_of(name, whole)
        for title, text in (Offer(name, name), *inner):
            value = value_or_none(visit, text)
            if title in ("index", "type", "id") or value is None or (kind, text) == ("any", "event"):
                continue
            is_number = type(value) in (int, float)
            if kind == "place" and has_cells and _is_a_cell(value):
                yield f"cell({text})"
            if kind == "list" and _is_a_cell(value):
                yield f"[{text}]"
            if type(value) is int and (kind == "list" or is_an_amount(title)):
                yield from (
                    each.format(text)
                    for each in _WRAPPINGS.get(kind, ())
                    if kind != "list" or 0 < value <= 50
                )
            if kind == "text" and is_number and _FACTOR_WORDS.search(title):
                yield f"'×' + {text}"
            if _is_of_kind(visit, value, kind):
                yield text


def _is_of_kind(visit: Visit, value: Any, kind: str) -> bool:
    match kind:
        case "list":
            return isinstance(value, list | tuple) and bool(value)
        case "number" | "money":
            return type(value) in (int, float)
        case "layer" | "place":
            return isinstance(value, str) and value in visit.playing.show.spots
    return kind != "length" and (kind == "any" or isinstance(value, str | int | float))


def is_an_amount(name: str) -> bool:
    return bool(_MONEY_WORDS.search(name))


def helps(functions: Mapping[str, Callable[..., Any]]) -> dict[str, Help]:
    found = {}
    for name, function in functions.items():
        usage, _, about = (function.__doc__ or "").partition("): ")
        listed = usage.partition("(")[2].partition(")")[0].replace("'", "")
        given = [*inspect.signature(function).parameters.values()][1:]
        required = sum(each.default is each.empty and each.kind < each.VAR_POSITIONAL for each in given)
        found[name] = Help(name, listed.split(", "), required or 2, about.partition("\n")[0])
    return found


def applied(function: Help, current: str) -> str:
    """With what the field holds as its first argument, and a start for each of the others."""
    given = [_USUAL.get(name, "0") for name in function.arguments[: function.required]]
    return f"{function.name}({', '.join([current, *given[1:]] if current else given)})"


def combinations(current: str, value: Any) -> list[Offer]:
    """With another value, which starts as a likely one."""
    own = enclosed(current)
    like = repr(value) if type(value) in (int, float, str) and len(repr(value)) < _ROOM else "0"
    return [
        Offer("Is", f"{own} == {like}"),
        Offer("Is not", f"{own} != {like}"),
        Offer("Is more than", f"{own} > 0"),
        Offer("Is less than", f"{own} < {like}"),
        Offer("Plus, or followed by", f"{own} + {repr('') if isinstance(value, str) else 1}"),
        Offer("Minus", f"{own} - 1"),
        Offer("Times", f"{own} * 2"),
        Offer("Divided by", f"{own} / 2"),
        Offer("And also", f"{own} and true"),
        Offer("Or else", f"{own} or false"),
        Offer("The opposite", f"not {own}"),
        Offer("This only if…, and otherwise…", f"{own} if true else {like}"),
        Offer("A list of just this", f"[{current}]"),
    ]
