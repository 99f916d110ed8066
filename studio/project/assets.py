"""`assets.json`: the project's pictures, fonts and sounds, by the keys that the flow and the cues use."""

from pathlib import PureWindowsPath
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from studio.base.model import FileModel, Model
from studio.project.names import Name

AssetKind: TypeAlias = Literal["picture", "font", "sound"]


def _inside_the_project(path: str) -> str:
    # Windows rules know both kinds of slash, and drives, so they hold for a project from any system.
    parsed = PureWindowsPath(path)
    if not parsed.parts or parsed.anchor or ".." in parsed.parts or "\0" in path:
        raise ValueError(f"{path!r} is not a path inside the project's folder")
    return parsed.as_posix()


ProjectPath = Annotated[str, AfterValidator(_inside_the_project)]


class Asset(Model):
    kind: AssetKind
    file: ProjectPath


class Assets(FileModel):
    assets: dict[Name, Asset] = Field(max_length=5000)
