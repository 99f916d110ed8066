"""The names that a project gives to things. They become file names and code, so they are kept plain."""

from typing import Annotated
from unicodedata import category

from pydantic import AfterValidator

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


Name = Annotated[str, AfterValidator(check_name)]
