"""`assets.json`: the project's pictures, fonts and sounds, by the keys that the flow and the cues use."""

from pathlib import PureWindowsPath
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, PositiveInt

from studio.base.model import FileModel, SparseModel
from studio.project.names import Name

AssetKind: TypeAlias = Literal["picture", "font", "sound"]
Status: TypeAlias = Literal["placeholder", "approved", "runtime-ready"]

LABEL_FONT = "label_font"
"""A font with this key takes the place of the built-in face."""


def _inside_the_project(path: str) -> str:
    # Windows rules know both kinds of slash, and drives, so they hold for a project from any system.
    parsed = PureWindowsPath(path)
    if not parsed.parts or parsed.anchor or ".." in parsed.parts or "\0" in path:
        raise ValueError(f"{path!r} is not a path inside the project's folder")
    return parsed.as_posix()


ProjectPath = Annotated[str, AfterValidator(_inside_the_project)]


class Asset(SparseModel):
    kind: AssetKind
    file: ProjectPath
    image: ProjectPath | None = Field(
        None, description="Stands in for the image that an atlas or font names."
    )
    grid: tuple[PositiveInt, PositiveInt] | None = Field(None, description="Cuts an image into frames.")
    frame: str | None = Field(None, description="The one frame of the file that is the whole asset.")
    frames: dict[str, str] = Field(
        default_factory=dict, description="For each frame that the game asks for, its name in the file."
    )
    status: Status = "placeholder"


class Assets(FileModel):
    assets: dict[Name, Asset] = Field(max_length=5000)
