"""`assets.json`: the project's pictures, fonts, sounds and skeletons, by the keys that the flow uses."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from studio.base.model import FileModel, SparseModel
from studio.project.names import Name
from studio.skeletons.facts import Facts

AssetKind: TypeAlias = Literal["picture", "font", "sound", "skeleton"]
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
    animated: bool = Field(False, description="Every frame of an animated image or a WebM is read.")
    status: Status = "placeholder"
    atlas: ProjectPath | None = Field(None, description="A skeleton's.")
    facts: Facts | None = Field(None, description="What Winstage has read from a skeleton's files.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if {self.atlas is not None, self.facts is not None} != {self.kind == "skeleton"}:
            raise ValueError("a skeleton, and nothing else, has an atlas and facts; import it to get them")
        return self

    def moved(self, place: Callable[[str], str]) -> Self:
        """With each file that it names in another place."""
        named = {"file": self.file, "image": self.image, "atlas": self.atlas}
        return self.model_copy(update={field: place(file) for field, file in named.items() if file})


class Assets(FileModel):
    assets: dict[Name, Asset] = Field(max_length=5000)
