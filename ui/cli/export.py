"""`winstage export`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.options import ProjectArgument


def export(
    folder: ProjectArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A folder, or a .zip.")],
    draft: Annotated[
        bool, typer.Option("--draft", help="Today's values, approved or not, marked DRAFT.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Name each thing that is left out or not approved.")
    ] = False,
) -> None:
    """Write the hand-off pack: the approved captures, with the values, art and sounds that they show."""
    from studio.project.storage import load_project, project_root
    from ui.cli.projects import with_skeletons_as_they_are
    from ui.cli.qt import require_qt

    root = project_root(folder)
    project = with_skeletons_as_they_are(root, load_project(root))
    if draft:
        require_qt(need_window=False)
    from ui.handoff.jobs import write_pack

    exported = write_pack(root, project, output, draft, lambda _done, _total: None)
    for line in exported.report(in_full=verbose):
        typer.echo(f"winstage: {line}", err=True)
    typer.echo(output)
