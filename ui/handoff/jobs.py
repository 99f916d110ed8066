"""The long work, for a process that may paint offscreen."""

from collections.abc import Callable, Sequence
from pathlib import Path

from studio.handoff.export_report import Exported
from studio.handoff.pack import export_pack
from studio.handoff.review_page import Sent, send_for_review
from studio.project.project import Project
from ui.handoff.footage import footage_of


def write_pack(
    root: Path, project: Project, output: Path, draft: bool, progress: Callable[[int, int], None]
) -> Exported:
    if not draft:
        return export_pack(root, project, output, progress=progress)
    from ui.drawing.offscreen import start_offscreen
    from ui.drawing.renderer import StageRenderer

    start_offscreen()
    return export_pack(root, project, output, StageRenderer, progress, draft=True)


def write_review_page(
    root: Path, project: Project, output: Path, ids: Sequence[str], progress: Callable[[int, int], None]
) -> Sent:
    return send_for_review(root, project, output, footage_of, ids, progress)
