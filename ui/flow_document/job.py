"""Writes the flow document, in a process that may paint offscreen. Markdown loads no Qt."""

from pathlib import Path

from studio.documents.write import is_page, write_document
from studio.project.project import Project


def write_flow_document(root: Path, project: Project, output: Path, _progress: object = None) -> Path:
    if is_page(output):
        from ui.drawing.offscreen import start_offscreen
        from ui.drawing.renderer import StageRenderer

        start_offscreen()
        write_document(root, project, output, make_renderer=StageRenderer)
    else:
        write_document(root, project, output)
    return output
