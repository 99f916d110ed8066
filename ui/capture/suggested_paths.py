"""Where what is made from a project is offered to be saved."""

from pathlib import Path

from studio.project.project import Project
from ui.workbench import Workbench


def suggested_path(bench: Workbench, ending: str, project: Project | None = None) -> Path:
    """Beside the open project, and named after its game or that of `project`."""
    document = bench.document
    folder = Path.home() if document.is_sample else document.root.parent
    return folder / f"{(project or document.project).settings.game_code.lower()}-{ending}"
