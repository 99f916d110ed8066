"""The long work, for a process that may paint offscreen."""

from collections.abc import Callable
from pathlib import Path

from studio.handoff.manifest import Manifest
from studio.handoff.pack import export_pack
from studio.project.project import Project
from ui.stage.offscreen import start_offscreen
from ui.stage.renderer import StageRenderer


def write_pack(root: Path, project: Project, output: Path, progress: Callable[[int, int], None]) -> Manifest:
    start_offscreen()
    return export_pack(root, project, output, StageRenderer, progress)
