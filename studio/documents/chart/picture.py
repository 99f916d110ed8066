"""A laid-out flowchart as SVG, plain enough for Qt to draw as a browser does."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import NamedTuple

from studio.documents.chart import layout as sizes
from studio.documents.chart.layout import ChartLayout, Point

CORNER = 5


class Colours(NamedTuple):
    lane: str = "#f6f5f1"
    state: str = "#ffffff"
    outline: str = "#56637c"
    text: str = "#1d2330"
    rail: str = "#8a92a1"
    caption: str = "#596273"
    accent: str = "#96690a"


PAPER = Colours()


def chart_svg(layout: ChartLayout, colours: Colours = PAPER, links: Mapping[str, str] | None = None) -> str:
    """`links` has the address of each state and lane, by its id, to which a click on it or its tag leads."""
    from studio.documents.templates import render  # Jinja would slow the window's launch.

    return render(
        "chart.svg.jinja", layout=layout, colours=colours, links=links or {}, rounded=_rounded, sizes=sizes
    )


def _rounded(points: Sequence[Point]) -> str:
    def towards(corner: Point, other: Point) -> str:
        part = min(CORNER / (dist(corner, other) or 1), 1)
        return " ".join(f"{start + (end - start) * part:g}" for start, end in zip(corner, other, strict=True))

    bends = (
        f"L{towards(corner, before)}Q{towards(corner, corner)} {towards(corner, after)}"
        for before, corner, after in zip(points, points[1:], points[2:], strict=False)
    )
    return f"M{towards(points[0], points[0])}{''.join(bends)}L{towards(points[-1], points[-1])}"
