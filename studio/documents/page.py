"""The document as one HTML page that needs no network."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from markupsafe import Markup

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.layout import ChartLayout
from studio.documents.chart.picture import chart_svg
from studio.documents.links import is_web
from studio.documents.model import Document, Link, Section, block_anchor
from studio.documents.storyboards import Storyboard
from studio.documents.templates import render
from studio.project.animations import TODO

_MEDIA_TAGS = dict.fromkeys((".mp4", ".webm", ".mov"), "video") | dict.fromkeys(
    (".gif", ".png", ".jpg", ".jpeg", ".webp"), "img"
)
CHART_IMAGE = "flowchart"


def page_text(document: Document, storyboards: Mapping[str, Storyboard]) -> str:
    return render(
        "page.html.jinja", document=document, storyboards=storyboards, chart=_picture, tag=_tag, todo=TODO
    )


def section_text(section: Section) -> str:
    """For a viewer with no SVG and no media, which supplies the chart as the image `CHART_IMAGE`."""
    image = Markup('<p><img src="{}"></p>').format(CHART_IMAGE)
    return render("items.html.jinja", section=section, storyboards=None, chart=lambda _: image, todo=TODO)


def _picture(chart: Flowchart) -> Markup:
    links = {state.phase: f"#{block_anchor(state.phase)}" for state in chart.states.values()}
    return Markup(chart_svg(ChartLayout(chart), links=links))


def _tag(link: Link) -> str:
    """The element that shows a reference in place. None does for the web, which the page never calls on."""
    return "" if is_web(link.address) else _MEDIA_TAGS.get(PurePosixPath(link.address).suffix.lower(), "")
