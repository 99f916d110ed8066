"""The functions that any expression can use. Each one's first line of help is shown in the editor."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from studio.flow.arguments import as_money, as_place, charged
from studio.flow.performance import Performance
from studio.project.clips.parameters import MAX_WORDS
from studio.project.flow import values
from studio.project.flow.facts import AT_OR_BELOW_STAKE, SUBDUED
from studio.project.flow.outline import Outline
from studio.project.flow.values import MAX_ITEMS, StepFault, described, number, walked, whole
from studio.project.win_tiers import BELOW_BIG_WIN
from studio.rounds.stake.board import at_bet as rounded_at_bet

FUNCTIONS: dict[str, Callable[..., Any]] = {}


def _function(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return lambda function: FUNCTIONS.setdefault(name, function)


@_function("money")
def _money(playing: Performance, amount: Any) -> str:
    """money(amount): minor units as text, such as £5.00."""
    return playing.show.project.settings.currency.show(as_money(amount))


@_function("at_bet")
def _at_bet(playing: Performance, hundredths: Any) -> int:
    """at_bet(hundredths): a Stake Engine amount, in which 100 is one bet, in minor units."""
    return as_money(rounded_at_bet(as_money(hundredths), playing.values["bet"]))


@_function("paid")
def _paid(playing: Performance, amount: Any) -> int:
    """paid(amount): the amount, or the round's payout if that is less, as it is at the maximum win."""
    payout: int = playing.values["payout"]
    return min(as_money(amount), payout)


@_function("tier")
def _tier(playing: Performance, win: Any) -> str:
    """tier(win): 'none', 'small', or the name of the highest tier that it reaches."""
    return playing.show.project.settings.big_win.tier_of(as_money(win), playing.values["bet"])


@_function("is_big")
def _is_big(playing: Performance, win: Any) -> bool:
    """is_big(win): whether it reaches a big-win tier."""
    return _tier(playing, win) not in BELOW_BIG_WIN


@_function(AT_OR_BELOW_STAKE)
def _at_or_below_stake(playing: Performance) -> bool:
    """at_or_below_stake(): whether the round's return so far is no more than its total stake."""
    return playing.show.at_or_below_stake is True


@_function(SUBDUED)
def _subdued(playing: Performance) -> bool:
    """subdued(): whether the return is at or below the stake, and the market bars celebrating that."""
    return playing.show.project.settings.subdues_losses and _at_or_below_stake(playing)


@_function("caption")
def _caption(playing: Performance, key: Any, /, **mentions: Any) -> str:
    """caption('key', name=value): one of the project's captions, with each {name} filled in."""
    words = {name: values.text(value)[:MAX_WORDS] for name, value in mentions.items()}
    return playing.show.project.captions.say(values.text(key), **words)


@_function("ms")
def _ms(playing: Performance, phase: Any, name: Any) -> float:
    """ms('phase', 'show_ms'): a duration of another phase."""
    return playing.duration_ms(values.text(name), values.text(phase))


@_function("layer")
def _layer(playing: Performance, name: Any) -> tuple[float, float]:
    """layer('name'): the place of a stage layer."""
    return as_place(values.text(name), playing.scene.show.spots)


@_function("moved")
def _moved(playing: Performance, place: Any, across: Any, down: Any) -> tuple[float, float]:
    """moved(place, across, down): a place that many pixels from another."""
    x, y = as_place(place, playing.scene.show.spots)
    return x + number(across), y + number(down)


@_function("in_row")
def _in_row(
    playing: Performance, index: Any, count: Any, apart: Any, middle: Any = None
) -> tuple[float, float]:
    """in_row(index, count, apart, middle): one of `count` places in a row, from 0. A long row wraps."""
    index, count, size = whole(index), whole(count), playing.show.size
    x, y = (size.width / 2, size.height / 2) if middle is None else as_place(middle, playing.scene.show.spots)
    lines = math.ceil(count / max(size.width // number(apart), 1))
    across = math.ceil(count / lines)
    line, position = divmod(index, across)
    in_line = min(across, count - line * across)
    return x + (position - (in_line - 1) / 2) * apart, y + (line - (lines - 1) / 2) * apart


@_function("get")
def _get(_: Performance, value: Any, name: Any, otherwise: Any = None) -> Any:
    """get(event, 'name', otherwise): a field that may be absent."""
    known = value if isinstance(value, dict) else values.fields_of(value)
    return values.field(value, name) if values.text(name) in known else otherwise


@_function("len")
def _len(_: Performance, items: Any) -> int:
    """len(list): how many items it has."""
    if not isinstance(items, list | tuple | str):
        raise StepFault(f"{described(items)} is not a list")
    return len(items)


@_function("range")
def _range(playing: Performance, count: Any) -> list[int]:
    """range(count): the list 0, 1, 2… with that many items."""
    if whole(count) > MAX_ITEMS:
        raise StepFault(f"a list cannot be longer than {MAX_ITEMS:,}")
    playing.spend(max(int(count), 0))
    return [*range(int(count))]


def _numbers(playing: Performance, given: Sequence[Any]) -> list[float]:
    return [number(each) for each in (walked(playing, given[0]) if len(given) == 1 else given)]


@_function("sum")
def _sum(playing: Performance, items: Any) -> float:
    """sum(list): its numbers, added up."""
    return number(sum(_numbers(playing, [items])))


@_function("min")
def _min(playing: Performance, *given: Any) -> float:
    """min(a, b) or min(list): the least."""
    return min(_numbers(playing, given))


@_function("max")
def _max(playing: Performance, *given: Any) -> float:
    """max(a, b) or max(list): the greatest."""
    return max(_numbers(playing, given))


@_function("round")
def _round(_: Performance, value: Any) -> int:
    """round(number): the nearest whole number, with a half going up."""
    return math.floor(number(value) + 0.5)


@_function("any")
def _any(playing: Performance, items: Any) -> bool:
    """any(list): whether any of its items holds."""
    return any(walked(playing, items))


@_function("sorted")
def _sorted(playing: Performance, items: Any, by: Any = None) -> list[Any]:
    """sorted(list, 'field'): from the least up, by a field if one is named."""
    keys = [each if by is None else values.field(each, values.text(by)) for each in walked(playing, items)]
    keys = values.weighed(playing, keys)
    return [items[position] for position in sorted(range(len(keys)), key=keys.__getitem__)]


@_function("text")
def _text(_: Performance, value: Any) -> str:
    """text(value): a number, or a symbol's name, as text."""
    return values.text(value)


@_function("decimal")
def _decimal(_: Performance, value: Any) -> str:
    """decimal(number): to at most two places, with commas, such as 1,250.5."""
    return f"{number(value):,.2f}".rstrip("0").rstrip(".")


@_function("upper")
def _upper(_: Performance, value: Any) -> str:
    """upper(text): in capitals."""
    return values.text(value)[:MAX_WORDS].upper()


@_function("lower")
def _lower(_: Performance, value: Any) -> str:
    """lower(text): in small letters."""
    return values.text(value)[:MAX_WORDS].lower()


def functions_of(outline: Outline) -> dict[str, Callable[..., Any]]:
    """All that its expressions can use. Each one's docstring is its help."""
    own = {
        name: _of_part(part, function)
        for part, spec in outline.parts.items()
        for name, function in spec.player_class.functions.items()
    }
    return FUNCTIONS | own


def _of_part(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(playing: Performance, /, *arguments: Any) -> Any:
        playing.spend(10)
        for each in arguments:
            if isinstance(each, list | tuple):
                charged(playing, each)
        return function(playing.parts[part], *arguments)

    return call
