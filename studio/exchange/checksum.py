"""A checksum that an export carries, by which a later export can tell that nobody has edited it."""

import hashlib
import json
import re

from studio.particles.preset import CHECKSUM_KEY

_LAST_LINE = "// Winstage exports over this file only while it is unedited. Checksum: "
_STAMPED = re.compile(rf"(.*\n){re.escape(_LAST_LINE)}(\w+)\s*", re.DOTALL)


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def stamped_module(text: str) -> str:
    text += "\n"
    return f"{text}{_LAST_LINE}{_checksum(text)}\n"


def stamped_json(text: str) -> str:
    """JSON has no comments, so the checksum is a key. It is of the values, however they are laid out."""
    data = json.loads(text)
    return json.dumps(data | {CHECKSUM_KEY: _checksum(json.dumps(data))}, indent=2, ensure_ascii=False) + "\n"


def is_intact(text: str) -> bool:
    """`text` has plain line ends and no byte-order mark."""
    if match := _STAMPED.fullmatch(text):
        return _checksum(match[1]) == match[2]
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.pop(CHECKSUM_KEY, None) == _checksum(json.dumps(data))
