"""Times as people type them."""

import re
from decimal import Decimal

from studio.base.errors import InputError

_TIME = re.compile(
    r"(?P<sign>[-+−–]?) ?(?P<number>[0-9.,][0-9., ]{0,24}?)(?P<power>e[-+]?[0-9]{1,2})? ?"
    r"(?:(?P<ms>ms|msecs?|milliseconds?)|(?P<s>s|secs?|seconds?))?"
)
_PLAIN = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?: [0-9]{3})+)(?:[.,][0-9]*)?|[.,][0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def parse_ms(text: str, *, signed: bool = False) -> float:
    """Milliseconds, from `2 s`, `2000ms`, `2 000` or `2E+03`. Only a `signed` one may be negative."""
    typed = " ".join(text.split())
    match = _TIME.fullmatch(typed.lower())
    if not match or not _PLAIN.fullmatch(number := match["number"]):
        raise InputError(f"{typed[:40]!r} is not a time; write it as 2000, 2000 ms or 2 s")
    unit = "s" if match["s"] else "ms"
    pointed, joined = number.replace(",", ".").replace(" ", ""), re.sub("[., ]", "", number)
    # Seconds are commonly written to three places, and nobody means 1250 s by 1.250 s.
    # Nor do spreadsheets group thousands before a power of ten.
    power = match["power"] or ""
    if _GROUPED.fullmatch(number) and not (power or (match["s"] and "." in number)):
        raise InputError(
            f"{typed!r} is ambiguous: it could be {joined} {unit} or {float(pointed):g} {unit}; "
            "write it without a separator of thousands, or as seconds with a point"
        )
    if "," in number and not (power or match["s"] or match["ms"]):
        raise InputError(f"{typed!r} is ambiguous: write {pointed} s or {pointed} ms")
    ms = float(Decimal(pointed + power) * (1000 if match["s"] else 1))
    if match["sign"] in ("", "+") or not ms:
        return ms
    if not signed:
        raise InputError(f"{typed!r} is negative, and a length of time cannot be")
    return -ms


def written_ms(ms: float) -> str:
    """A bare number that `parse_ms` reads back exactly."""
    text = f"{Decimal(repr(ms + 0.0)).normalize():f}"
    return text + "0" if _GROUPED.fullmatch(text.lstrip("-")) else text
