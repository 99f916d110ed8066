"""Writing the flow document to a file."""

from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import write_text
from studio.capture.shoot import MakeRenderer
from studio.documents.compose import Edition, compose
from studio.documents.markdown import markdown_text
from studio.documents.page import page_text
from studio.documents.storyboards import storyboards
from studio.project.own_files import refuse_own
from studio.project.project import Project


def is_page(output: Path) -> bool:
    """Otherwise it is Markdown."""
    if (suffix := output.suffix.lower()) not in (".md", ".html", ".htm"):
        raise InputError("a flow document's name should end in .md or .html", output)
    return suffix != ".md"


def write_document(
    root: Path,
    project: Project,
    *outputs: Path,
    make_renderer: MakeRenderer | None = None,
    edition: Edition | None = None,
) -> None:
    """Into one folder. It is composed once, since its checklist plays every scenario many times.

    A page has storyboards if it is given a renderer.
    """
    pages = {output: is_page(output) for output in outputs}
    for output in outputs:
        refuse_own(root, project, output)
    document = compose(root, project, outputs[0].parent, edition)
    unseen = [each.phase for each in document.evidence if not each.links]
    for output, page in pages.items():
        boards = storyboards(root, project, unseen, make_renderer) if page and make_renderer else {}
        write_text(output, page_text(document, boards) if page else markdown_text(document))
