"""Rounds with unsaved markers, kept in the user's own folder until they are saved or given up."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from os import fsdecode, fsencode
from pathlib import Path
from typing import Any, Self

from studio.base.draft_file import DraftFile, unclaimed
from studio.base.model import FileModel, Model
from studio.recordings.session import Excerpt
from studio.references.content_hashes import asset_hashes
from studio.references.kept_inputs import project_of, values_of
from studio.timeline.log import Marker, Take

MARKERS = "markers"


class MarkedRounds(Model):
    """An excerpt as plain data. Fitting it into a recording can wait until it is wanted."""

    root: str
    """The bytes of the project's path, in hexadecimal."""
    title: str
    finished: bool
    take: Take
    values: dict[str, dict[str, Any]]
    media: dict[str, str]

    @classmethod
    def of(cls, root: Path, excerpt: Excerpt) -> Self:
        """This reads every asset."""
        title, project, take, finished = excerpt
        folder, values, media = fsencode(root).hex(), values_of(project, None), asset_hashes(root, project)
        return cls(root=folder, title=title, finished=finished, take=take, values=values, media=media)

    @property
    def folder(self) -> Path:
        return Path(fsdecode(bytes.fromhex(self.root)))

    @property
    def markers(self) -> list[Marker]:
        return [entry for entry in self.take.log if isinstance(entry, Marker)]

    def excerpt(self) -> Excerpt:
        return Excerpt(self.title, project_of(self.values), self.take, self.finished)


class UnsavedMarkers(FileModel):
    at: datetime
    rounds: tuple[MarkedRounds, ...]

    @classmethod
    def of(cls, rounds: Sequence[MarkedRounds]) -> Self:
        return cls(at=datetime.now().astimezone(), rounds=tuple(rounds))


def left_behind() -> Iterator[tuple[DraftFile[UnsavedMarkers], UnsavedMarkers]]:
    return unclaimed(MARKERS, UnsavedMarkers)
