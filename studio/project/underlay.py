"""A screenshot or video of the shipped game, kept in `layout.json` to tune against."""

from typing import Literal, TypeAlias

from pydantic import Field

from studio.base.model import Model, Number
from studio.project.assets import ProjectPath

MAX_START_MS = 36_000_000

Mix: TypeAlias = Literal["blend", "background", "particles", "difference"]


class Underlay(Model):
    file: ProjectPath
    mix: Mix = "blend"
    opacity: Number = Field(0.5, ge=0, le=1)
    start_ms: Number = Field(
        0, ge=-MAX_START_MS, le=MAX_START_MS, description="The playhead's time at a video's first frame."
    )
