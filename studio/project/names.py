"""The names that a project gives to things. They become file names and code, so they are kept plain."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Annotated
from unicodedata import category

from pydantic import AfterValidator

from studio.base.accents import composed
from studio.base.errors import InputError

MAX_NAME_LENGTH = 64
# Windows cannot create a file with one of these names, whatever its extension.
_DEVICE_NAMES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10))}


def check_name(name: str) -> str:
    # Hindi and Thai write vowels as combining marks, and macOS may write accents so.
    plain = "".join(each for each in name if each not in "_-" and category(each) not in ("Mn", "Mc"))
    if not plain.isalnum() or name.startswith("-") or len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            f"{name!r} is not a usable name: use up to {MAX_NAME_LENGTH} letters, digits, _ and -"
        )
    if name.lower() in _DEVICE_NAMES:
        raise ValueError(f"{name!r} is not a usable name: Windows reserves it")
    return name


def is_name(name: str) -> bool:
    try:
        return bool(check_name(name))
    except ValueError:
        return False


def as_name(typed: str) -> str:
    """People type spaces, which a name cannot hold."""
    return "_".join(composed(typed).split())


def usable_name(typed: str) -> str:
    """As `as_name`, or `InputError` with the rule that it breaks."""
    try:
        return check_name(as_name(typed))
    except ValueError as error:
        raise InputError(str(error)) from error


def words_of(name: str) -> list[str]:
    """Of a name such as `pickBonus` or `pick_bonus`. `2X` is one."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[0-9])(?=[A-Z][a-z])", " ", name).lower())


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or the first of `wanted_2`, `wanted_3`… that is free in any letter case."""
    used = {name.casefold() for name in taken}
    endings = (f"_{number}" if number > 1 else "" for number in count(1))
    names = (wanted[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.casefold() not in used)


Name = Annotated[str, AfterValidator(check_name)]
