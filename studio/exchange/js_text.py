"""Plain data written as JavaScript, the way that a person would lay it out."""

import json
import re
import textwrap
from typing import Any

from studio.particles.shapes import SHAPE_FIELDS, measures

_WIDTH = 100
_COLOUR_KEYS = ("tint", "color")
_NOT_COLOURS = ("steps", "easeParams")


def quoted(text: str) -> str:
    """`<` is escaped so that no text can end a script element that the module is put in."""
    body = json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"').replace("'", "\\'")
    return (
        "'" + "".join(each if each.isprintable() and each != "<" else _escaped(each) for each in body) + "'"
    )


def _escaped(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def comment(text: str, indent: int = 0) -> str:
    """Line comments, which nothing in the text can end, or turn into an order to a tool."""
    plain = "".join(each if each.isprintable() else " " for each in text)
    plain = plain.replace("<", "‹").replace("@", "＠").replace("sourceMappingURL", "source map URL")
    start = " " * indent + "// "
    return textwrap.fill(plain, _WIDTH, initial_indent=start, subsequent_indent=start)


def literal(value: Any, indent: int = 0, key: str = "", colour: bool = False) -> str:
    colour = (colour or key in _COLOUR_KEYS) and key not in _NOT_COLOURS
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list):
        items = [literal(item, indent + 2, colour=colour) for item in value]
        return _laid_out("[]", items, indent, key, packed=not any(isinstance(each, dict) for each in value))
    if isinstance(value, dict):
        # Phaser reads `bounds` as plain numbers, and all other shapes only as its own geometry.
        if key != "bounds" and value.get("shape") in SHAPE_FIELDS:
            return (
                f"new Phaser.Geom.{value['shape'].capitalize()}({', '.join(map(literal, measures(value)))})"
            )
        entries = [
            f"{property_name(name)}: {literal(item, indent + 2, name, colour)}"
            for name, item in value.items()
        ]
        return _laid_out("{}", entries, indent, key)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if colour and type(value) is int:
        return f"0x{value:06x}"
    return json.dumps(value)


def property_name(name: str) -> str:
    if name == "__proto__":
        return f"[{quoted(name)}]"
    return name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else quoted(name)


def _laid_out(brackets: str, parts: list[str], indent: int, key: str, packed: bool = False) -> str:
    gap = " " if brackets == "{}" and parts else ""
    line = brackets[0] + gap + ", ".join(parts) + gap + brackets[1]
    if not parts or (key != "config" and "\n" not in line and indent + len(key) + len(line) + 3 <= _WIDTH):
        return line
    rows: list[str] = []
    for part in parts:
        if packed and rows and len(rows[-1]) + len(part) + 2 <= _WIDTH:
            rows[-1] += f" {part},"
        else:
            rows.append(f"{' ' * (indent + 2)}{part},")
    return "\n".join([brackets[0], *rows, " " * indent + brackets[1]])
