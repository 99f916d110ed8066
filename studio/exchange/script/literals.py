"""Numbers and strings as JavaScript spells them."""

import re

from studio.exchange.script.syntax import Syntax
from studio.exchange.script.values import tidy

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "\n": ""}


def read_number(node: Syntax) -> float:
    digits = node.text.replace("_", "").lower()
    if digits[:2] in ("0x", "0o", "0b"):
        return tidy(float(int(digits, 0)))
    if re.match(r"0\d", digits):
        raise ValueError("a leading zero may mean octal")
    return tidy(float(digits))


def read_piece(node: Syntax) -> str:
    """A run of a string's characters, or one escape."""
    if node.kind != "escape_sequence":
        return node.text
    body = node.text[1:]
    if body[0] in "xu":
        return chr(int(body[1:].strip("{}"), 16))
    return chr(int(body, 8)) if body[0] in "01234567" else _ESCAPES.get(body, body)


def join_pieces(pieces: list[str]) -> str:
    """Two escapes may be the halves of one character."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16")
