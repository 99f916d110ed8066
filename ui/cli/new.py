"""`winstage new`."""

from pathlib import Path
from typing import Annotated

import typer

from studio.project.settings import Template


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    template: Annotated[Template | None, typer.Option(help="The kind of game.", show_default="cards")] = None,
    from_rounds: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Fit it to your own game's rounds: a published folder or a file."),
    ] = None,
) -> None:
    """Create a project that plays at once: a sample, or one made to fit your own rounds."""
    if from_rounds and template:
        raise typer.BadParameter("give --template or --from-rounds, not both")
    if from_rounds:
        from studio.from_rounds.create import create_from_rounds

        for line in filter(None, create_from_rounds(folder, from_rounds)):
            typer.echo(line, err=True)
    else:
        from studio.project.templates import create_project

        create_project(folder, template or "cards")
    typer.echo(folder)
