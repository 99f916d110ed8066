"""`winstage export`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.options import ProjectArgument


def export(
    folder: ProjectArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A folder, or a .zip.")],
) -> None:
    """Write the hand-off pack: approved, current captures, with presets, sounds, timing and a gallery."""
    from studio.project.storage import load_project, project_root
    from ui.cli.qt import require_qt

    root = project_root(folder)
    project = load_project(root)
    require_qt(need_window=False)
    from ui.handoff.jobs import write_pack

    for each in write_pack(root, project, output, lambda _done, _total: None).left_out:
        typer.echo(f"winstage: left out {each}", err=True)
    typer.echo(output)
