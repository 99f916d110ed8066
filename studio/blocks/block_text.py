"""Blocks as `Label: value` text."""

import re
from difflib import get_close_matches

from studio.base.errors import InputError
from studio.blocks.block import Block, Field
from studio.blocks.field_words import LABELS
from studio.project.prose import one_line

MAX_PASTE = 1_000_000
MAX_BLOCKS = 200

_BULLET = re.compile(r"(?:> ?)*(?:[-*+•] |\d{1,2}[.)] )?")
_LABELLED = re.compile(r"(?P<label>[^:：\t]{1,40})[:：\t](?P<value>.*)", re.DOTALL)
_DECORATION = re.compile(r"#{1,6} .*|```.*|~~~.*|[-=*_]{3,}")


def block_text(block: Block) -> str:
    return "".join(f"{field.label}: {_written(field)}\n" for field in block.fields)


def _written(field: Field) -> str:
    """A list of effects has a line to each, and reads back as the same text."""
    if field.key != "sequence" or len(field.points) < 2:
        return field.text
    return f"{field.lead}\n  - " + ";\n  - ".join(field.points) + "."


def _letters(label: str) -> str:
    return "".join(filter(str.isalpha, label.casefold()))


_KEYS = {_letters(label): key for key, label in LABELS.items()} | {
    "duration": "duration",
    "timingbudget": "duration",
    "audiocue": "audio",
}


def read_blocks(text: str) -> list[dict[str, str]]:
    """Each block's values by key. A label that comes again starts the next block."""
    if len(text) > MAX_PASTE:
        raise InputError(f"the text is longer than {MAX_PASTE:,} characters")
    found: list[dict[str, list[str]]] = []
    value: list[str] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = _BULLET.sub("", raw.strip(), count=1) if raw.strip() else ""
        if _DECORATION.fullmatch(line):
            value = []  # What follows a heading or a fence is not part of the field before it.
        elif (match := _LABELLED.fullmatch(line)) and (key := _key(match["label"], number)):
            if not found or key in found[-1]:
                found.append({})
            value = found[-1][key] = [_without_closing_emphasis(match["label"], match["value"])]
        else:
            value.append(line)
    if not found:
        raise InputError("the text has no line such as 'Trigger: …', so it is not an animation block")
    if len(found) > MAX_BLOCKS:
        raise InputError(f"the text has more than {MAX_BLOCKS} blocks")
    return [{key: one_line(" ".join(lines)) for key, lines in block.items()} for block in found]


def _key(label: str, line: int) -> str | None:
    """None for other text with a colon. A mistyped label is refused, or it would join the field above."""
    if (letters := _letters(label)) in _KEYS:
        return _KEYS[letters]
    for meant in get_close_matches(letters, _KEYS, 1, 0.88):
        raise InputError(
            f"{label.strip()!r} is not a label; write {LABELS[_KEYS[meant]]!r}", place=f"line {line}"
        )
    return None


def _without_closing_emphasis(label: str, value: str) -> str:
    """Markdown's `**Label:** value` closes after the colon."""
    opening = label[: len(label) - len(label.lstrip("*_`"))]
    return value if label.rstrip().endswith(opening) else value.removeprefix(opening)
