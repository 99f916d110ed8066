"""`winstage particles`."""

import json
from pathlib import Path
from typing import Annotated

import typer


def particles(case: Annotated[Path, typer.Argument(metavar="CASE.json", help="A recorded emitter.")]) -> None:
    """Simulate an emitter and print its state, to compare with a recording from a game."""
    from studio.particles.case import run_case

    typer.echo(json.dumps(run_case(case)))
