"""A few small frames of a phase, which stand in for a reference that has not been made."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from studio.art.images import to_image
from studio.base.time import to_ms
from studio.capture.shoot import MakeRenderer
from studio.play.played_scenarios import showing_of
from studio.project.media import Media
from studio.project.project import Project

LONGER_SIDE = 400
MOMENTS = (0.15, 0.5, 0.85)
"""As parts of the phase's length."""


class Still(NamedTuple):
    at_ms: int
    data_url: str


class Storyboard(NamedTuple):
    scenario: str
    size: tuple[int, int]
    stills: list[Still]


def storyboards(
    root: Path, project: Project, phases: Iterable[str], make_renderer: MakeRenderer
) -> dict[str, Storyboard]:
    """For those of the phases that a scenario shows."""
    stage = project.settings.landscape
    scale = LONGER_SIDE / max(stage.width, stage.height)
    size = round(stage.width * scale), round(stage.height * scale)
    renderer, boards = make_renderer(Media(root, project.assets.assets), stage, size), {}
    for name in phases:
        if showing := showing_of(project, name):
            stills, start = [], showing.phase.start
            for part in MOMENTS:
                elapsed = round((showing.phase.end - start) * part)
                pixels = renderer.render(showing.timeline.frame(start + elapsed)).pixels
                to_image(pixels).convert("RGB").save(encoded := BytesIO(), "WEBP", quality=55, method=2)
                address = f"data:image/webp;base64,{b64encode(encoded.getvalue()).decode()}"
                stills.append(Still(round(to_ms(elapsed)), address))
            boards[name] = Storyboard(showing.scenario, size, stills)
    return boards
