"""`winstage new`."""

from pathlib import Path
from typing import Annotated

import typer

from studio.project.settings import Template


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    template: Annotated[Template, typer.Option(help="The kind of game.")] = "cards",
) -> None:
    """Create a project that plays at once, with sample art, sounds and scenarios."""
    from studio.project.templates import create_project

    create_project(folder, template)
    typer.echo(folder)
