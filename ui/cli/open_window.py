"""`winstage [PROJECT]`."""

import gc
import os
import tempfile
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from studio.base.errors import InputError
from ui.cli.capture import capture
from ui.cli.qt import require_qt


def open_window(
    folder: Annotated[Path | None, typer.Argument(metavar="[PROJECT]", help="A sample by default.")] = None,
) -> None:
    """Open the studio. With no display and no PROJECT, render the sample's win to a video instead."""
    from studio.project.storage import open_stored, project_root
    from ui.system_libraries import has_display

    root = project_root(folder) if folder else None
    opened = (root, open_stored(root)) if root else None
    if has_display() or os.environ.get("QT_QPA_PLATFORM"):
        require_qt(need_window=True)
        gc.disable()  # Until the window is up: loading makes next to no garbage.
        from ui.application import run_studio

        run_studio(opened)
    elif root:
        raise InputError("there is no display to open it on; `winstage capture` needs none", root)
    else:
        _render_sample()


def _render_sample() -> None:
    from studio.project.templates import create_project

    names = (f"winstage-sample{f'-{number}' if number > 1 else ''}.mp4" for number in count(1))
    output = next(Path.cwd() / name for name in names if not Path(name).exists())
    typer.echo(
        "There is no display, so the sample's winning round is being rendered to this video:", err=True
    )
    with tempfile.TemporaryDirectory() as folder:
        create_project(Path(folder), "cards")
        capture(folder=Path(folder), scenario="win", output=output)
