"""The document as data, written once, from which come both the Markdown and the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from studio.documents.chart.graph import Flowchart

Tone: TypeAlias = Literal["good", "bad", "open", "plain"]


@dataclass(frozen=True)
class Link:
    text: str
    address: str
    """Made by `links.link_to`, or `#` and a heading's anchor."""


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone


@dataclass(frozen=True)
class Points:
    """A short list within a cell."""

    items: Sequence[str]
    lead: str = ""


Inline: TypeAlias = str | Link | Badge
Cell: TypeAlias = Inline | Points | list[Inline]
"""A list is shown with commas between."""


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Steps:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Fields:
    """`Label: value` lines."""

    rows: Sequence[tuple[str, Cell]]


@dataclass(frozen=True)
class Code:
    """JavaScript, whose strings and comments are made by `js_text`."""

    text: str


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Chart:
    chart: Flowchart


@dataclass(frozen=True)
class Evidence:
    """What a state looks like: its references, or failing those its storyboard. Only the page shows it."""

    phase: str
    links: Sequence[Link]
    exemption: str


Item: TypeAlias = Paragraph | Steps | Table | Fields | Code | Heading | Chart | Evidence


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Document:
    title: str
    lead: str
    sections: Sequence[Section]
    draft_notice: str = ""

    @property
    def evidence(self) -> list[Evidence]:
        return [item for section in self.sections for item in section.items if isinstance(item, Evidence)]


def block_anchor(phase: str) -> str:
    return f"animation-{phase}"
