"""Changing values in a JSON text while the rest keeps its layout, its spelling and its line ends."""

import json
from difflib import SequenceMatcher
from typing import Any

from studio.base.json_merge import reordered, same, woven
from studio.base.json_text import Extent, outline


def patched(text: str, old: Any, new: Any) -> str:
    """`old` is what `text` means: it may have defaults that the text leaves out, or lack some."""
    whole = outline(text)
    return text[: whole.start] + _value(text, whole, old, new) + text[whole.end :]


def _value(text: str, span: Extent, old: Any, new: Any) -> str:
    if same(old, new):
        return text[span.start : span.end]
    opening = text[span.start] if span.members else ""
    members = []
    if opening == "{" and isinstance(old, dict) and isinstance(new, dict):
        members = _keys(text, span, old, new)
    elif opening == "[" and isinstance(old, list) and isinstance(new, list) and len(old) == len(span.members):
        members = _rows(text, span, old, new)
    if not members:
        return _fresh(text, span, new)
    first, *others = span.members
    inset = text[span.start + 1 : first.lead]
    gaps = [text[left.end : right.lead] for left, right in zip(span.members, others, strict=False)]
    gap_before = {each.key: gap for each, gap in zip(others, gaps, strict=True)}
    usual = gaps[-1] if gaps else "," + (inset or " ")
    rest = "".join(gap_before.get(key, usual) + written for key, written in members[1:])
    return opening + inset + members[0][1] + rest + text[span.members[-1].end : span.end]


def _keys(text: str, span: Extent, old: dict[str, Any], new: dict[str, Any]) -> list[tuple[str | int, str]]:
    spans = {str(each.key): each for each in span.members}
    members: list[tuple[str | int, str]] = []
    for key in woven(new, spans) if reordered(old, new) else woven(spans, new):
        if key in spans and key in new:
            own = spans[key]
            members.append((key, text[own.lead : own.start] + _value(text, own, old.get(key), new[key])))
        elif key in spans and key not in old:
            members.append((key, text[spans[key].lead : spans[key].end]))
        elif key in new and not (key in old and same(old[key], new[key])):
            name = json.dumps(key, ensure_ascii=False)
            members.append((key, f"{name}: {_fresh(text, span.members[-1], new[key])}"))
    return members


def _rows(text: str, span: Extent, old: list[Any], new: list[Any]) -> list[tuple[str | int, str]]:
    members: list[tuple[str | int, str]] = []
    matcher = SequenceMatcher(None, [*map(json.dumps, old)], [*map(json.dumps, new)])
    for _, first, last, start, end in matcher.get_opcodes():
        for index, row in enumerate(new[start:end], first):
            if index < last:
                members.append((index, _value(text, span.members[index], old[index], row)))
            else:
                members.append((-1, _fresh(text, span.members[-1], row)))
    return members


def _fresh(text: str, beside: Extent, value: Any) -> str:
    """Over several lines only where its neighbour starts a line."""
    margin = text[text.rfind("\n", 0, beside.lead) + 1 : beside.lead]
    if margin.strip():
        return json.dumps(value, ensure_ascii=False)
    line_end = "\r\n" if "\r\n" in text else "\n"
    return json.dumps(value, indent=2, ensure_ascii=False).replace("\n", line_end + margin)
