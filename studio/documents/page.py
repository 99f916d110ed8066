"""The document as one HTML page that needs no network."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from markupsafe import Markup

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.layout import PAPER_WIDTH, ChartLayout
from studio.documents.chart.picture import chart_svg
from studio.documents.links import is_web
from studio.documents.model import Document, Heading, Item, Link, Section, block_anchor
from studio.documents.storyboards import Storyboard
from studio.documents.templates import render
from studio.project.prose import TODO

_MEDIA_TAGS = dict.fromkeys((".mp4", ".webm", ".mov"), "video") | dict.fromkeys(
    (".gif", ".png", ".jpg", ".jpeg", ".webp"), "img"
)
CHART_IMAGE = "flowchart"
_LONGEST_KEY = 32
_WORDS = re.compile(rf"({re.escape(TODO)}|[+-]?[\d.–]+ ms\b|[^\s\[]+)")


def page_text(document: Document, storyboards: Mapping[str, Storyboard]) -> str:
    return _render("page.html.jinja", document=document, storyboards=storyboards, chart=_picture, tag=_tag)


def section_text(section: Section) -> str:
    """For a viewer with no SVG and no media, which supplies the chart as the image `CHART_IMAGE`."""
    image = Markup('<p><img src="{}"></p>').format(CHART_IMAGE)
    return _render("items.html.jinja", section=section, storyboards=None, chart=lambda _: image)


def _picture(chart: Flowchart) -> Markup:
    """Once for the screen, and once folded to the paper's width, in strips that a page may end between."""
    links = {lane.id: f"#lane-{lane.id}" for lane in chart.lanes}
    links |= {state.id: f"#{block_anchor(state.phase)}" for state in chart.states.values()}
    strips = (chart_svg(ChartLayout(chart, PAPER_WIDTH, lane)) for lane in chart.lanes)
    return Markup('<div class="wide on-screen">{}</div><div class="on-paper">{}</div>').format(
        Markup(chart_svg(ChartLayout(chart), links=links)), Markup("".join(strips))
    )


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """With each one's style. A key stays on one line, unless it could push a table off the page."""
    for piece in _WORDS.split(text):
        if piece == TODO:
            yield piece, "todo"
        elif len(piece) > _LONGEST_KEY:
            yield piece, "long"
        else:
            yield piece, "key" if re.search(r"\w[-_]\w|\d ms", piece) else ""


def _topics(items: Sequence[Item]) -> list[list[Item]]:
    """Each heading with what follows it, which is printed on one page where it fits."""
    topics: list[list[Item]] = []
    for item in items:
        if isinstance(item, Heading) or not topics:
            topics.append([])
        topics[-1].append(item)
    return topics


_render = partial(render, pieces=_pieces, topics=_topics)


def _tag(link: Link) -> str:
    """The element that shows a reference in place. None does for the web, which the page never calls on."""
    return "" if is_web(link.address) else _MEDIA_TAGS.get(PurePosixPath(link.address).suffix.lower(), "")
