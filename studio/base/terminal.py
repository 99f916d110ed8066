"""Users' text on a terminal."""

import re

_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Without what moves the cursor or reorders the line. Joiners stay: emoji and Persian need them."""
    return _STEERING.sub(" ", text)
