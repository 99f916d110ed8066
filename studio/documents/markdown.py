"""The document as GitHub-flavoured Markdown."""

import html
import re
from collections.abc import Iterable

from studio.documents.chart.mermaid import mermaid_text
from studio.documents.model import (
    Badge,
    Cell,
    Chart,
    Code,
    Document,
    Evidence,
    Fields,
    Heading,
    Item,
    Link,
    Paragraph,
    Points,
    Steps,
    Table,
)
from studio.project.prose import TODO, one_line

# An underscore inside a word is plain already, and names such as coin_spill should stay easy to search for.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])(?=\s|$|[-=])")
_LONE_TODO = re.compile(re.escape(f"\\{TODO[:-1]}\\]") + r"(?![(:])")


def markdown_text(document: Document) -> str:
    parts = [f"# {_plain(document.title)}", _block(document.draft_notice), _block(document.lead)]
    for number, section in enumerate(document.sections, 1):
        parts += [f"## {number}. {_plain(section.title)}", *map(_item, section.items)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _item(item: Item) -> str:
    match item:
        case Paragraph():
            return _block(item.text)
        case Heading():
            return f"### {_plain(item.text)}"
        case Steps():
            return "\n".join(
                f"{f'{number}.' if item.numbered else '-'} {_block(text)}"
                for number, text in enumerate(item.items, 1)
            )
        case Fields():
            return "\n".join(f"- {_block(label)}: {_field(value)}" for label, value in item.rows)
        case Table():
            return "\n".join([_row(item.columns), "|" + "---|" * len(item.columns), *map(_row, item.rows)])
        case Chart():
            return f"```mermaid\n{mermaid_text(item.chart)}\n```"
        case Code():
            return f"```js\n{item.text}\n```"
        case Evidence():
            return ""


def _field(cell: Cell) -> str:
    if isinstance(cell, Points) and len(cell.items) > 1:
        return _plain(cell.lead) + "".join(f"\n  - {_block(each)}" for each in cell.items)
    return _cell(cell)


def _row(cells: Iterable[Cell]) -> str:
    return "| " + " | ".join(map(_cell, cells)) + " |"


def _cell(cell: Cell) -> str:
    match cell:
        case Points():
            return _plain(f"{cell.lead} {'; '.join(cell.items)}")
        case list():
            return ", ".join(map(_cell, cell))
        case Link() if not cell.address.startswith("#"):  # Each viewer makes its own anchors.
            return f"[{_plain(cell.text)}]({html.escape(cell.address)})"
        case Link() | Badge():
            return _plain(cell.text)
        case str():
            return _plain(cell)


def _block(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _plain(text))


def _plain(text: str) -> str:
    return _LONE_TODO.sub(TODO, _MARKUP.sub(r"\\\g<0>", html.escape(one_line(text), quote=False)))
