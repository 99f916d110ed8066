"""Telling the animations in an atlas apart by their frames' names."""

import re
from collections import defaultdict
from collections.abc import Sequence

_NUMBER = re.compile("[0-9]+")


def animations_among(names: Sequence[str]) -> list[list[str]]:
    """Each run by itself. Names with no run among them, such as `front` and `side`, are one animation."""
    runs = runs_of(names)
    return runs if len(runs) < len(names) else [list(names)]


def runs_of(names: Sequence[str]) -> list[list[str]]:
    """The names that differ only by a count, in the order given: `ice_00`… apart from `ruby_00`….

    The count is the last number that varies, so `gem1_00` and `gem2_00` part too, and `@2x` is passed over.
    """
    alike = defaultdict(list)
    for name in names:
        alike[tuple(_NUMBER.split(name))].append(name)
    runs = defaultdict(list)
    for words, group in alike.items():
        numbers = [_NUMBER.findall(name) for name in group]
        varying = [place for place, column in enumerate(zip(*numbers, strict=True)) if len(set(column)) > 1]
        for name, own in zip(group, numbers, strict=True):
            runs[words, *own[: max(varying, default=0)]].append(name)
    return list(runs.values())
