"""`winstage [PROJECT]`."""

import gc
import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from threading import Thread

from studio.base.errors import InputError
from studio.particles.precompiling import start_compiling
from ui.cli.qt import require_qt
from ui.system_libraries import has_display


def open_window(folder: Path | None) -> None:
    if has_display() or os.environ.get("QT_QPA_PLATFORM"):
        _show(folder)
    elif folder:
        from studio.project.storage import open_stored, project_root

        open_stored(root := project_root(folder))
        raise InputError("there is no display to open it on; `winstage capture` needs none", root)
    else:
        _render_sample()


def _show(folder: Path | None) -> None:
    """Other cores are given their work before each of the slow imports."""
    gc.disable()  # Until the window is up: loading makes next to no garbage.
    start_compiling()
    from studio.project.storage import open_stored, project_root

    opened = (root := project_root(folder), open_stored(root)) if folder else None
    require_qt(need_window=True)
    from ui.document import Document

    document = Document(opened)
    splash = document.project.clips.get("splash")
    first_seen = ["background_landscape", *(key for key, _ in (splash.assets() if splash else ()))]
    Thread(target=lambda: [*map(document.media.sheet, first_seen)], daemon=True).start()
    from ui.application import run_studio

    run_studio(document)


def _render_sample() -> None:
    from studio.project.templates import create_project
    from ui.cli.capture import capture

    names = (f"winstage-sample{f'-{number}' if number > 1 else ''}.mp4" for number in count(1))
    output = next(Path.cwd() / name for name in names if not Path(name).exists())
    print(
        "There is no display, so the sample's winning round is being rendered to this video:", file=sys.stderr
    )
    with tempfile.TemporaryDirectory() as folder:
        create_project(Path(folder), "cards")
        capture(folder=Path(folder), scenario="win", output=output)
