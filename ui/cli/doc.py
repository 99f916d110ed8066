"""`winstage doc`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.options import ProjectArgument


def doc(
    folder: ProjectArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .md, or an .html.")],
) -> None:
    """Write the game's flow document, as Markdown or as one HTML page."""
    from studio.documents.write import is_page
    from studio.project.storage import load_project, project_root
    from ui.cli.projects import with_skeletons_as_they_are
    from ui.cli.qt import require_qt
    from ui.flow_document.job import write_flow_document

    root = project_root(folder)
    project = with_skeletons_as_they_are(root, load_project(root))
    if is_page(output):
        require_qt(need_window=False)
    typer.echo(write_flow_document(root, project, output))
