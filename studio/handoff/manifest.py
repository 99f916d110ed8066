"""`manifest.json`: what a pack holds, who approved it, and what was left out."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, Field

from studio.base.model import FileModel, Model
from studio.project.assets import ProjectPath, Status
from studio.references.history import Hash
from studio.references.record import ReferenceType

MANIFEST = "manifest.json"
GALLERY = "index.html"


class PackedReference(Model):
    id: str
    state: str
    proves: str
    type: ReferenceType
    version: int
    option: str
    link: str = Field(description="A path within the pack, or a web address.")
    sha256: Hash = Field(description="The hash that the approval is bound to.")
    approved_by: str
    approved_at: AwareDatetime
    comment: str
    played: str = Field("", description="The round and the play options, in words.")
    frames: int | None = None
    fps: int | None = None
    size: tuple[int, int] | None = None


class Texture(Model):
    key: str
    loader: Literal["image", "atlas", "multiatlas"] = Field(description="The method of Phaser's loader.")
    arguments: tuple[str, ...] = Field(description="Those after the key.")
    images: tuple[str, ...]
    status: Status


class PackedPreset(Model):
    name: str
    files: tuple[str, ...]
    texture: Texture
    approved_in: tuple[str, ...]


class PackedSound(Model):
    key: str
    files: tuple[str, ...]
    duration_ms: int
    status: Status


class LeftOut(Model):
    what: str
    reason: Literal["stale", "candidate", "placeholder", "unapproved", "unreadable"]
    why: str
    changes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.what}: {self.why}" + (f" ({'; '.join(self.changes)})" if self.changes else "")


class Manifest(FileModel):
    kind: Literal["winstage-pack"]
    game: str
    references: tuple[PackedReference, ...]
    presets: tuple[PackedPreset, ...]
    sounds: tuple[PackedSound, ...]
    left_out: tuple[LeftOut, ...]
    files: dict[ProjectPath, Hash] = Field(default_factory=dict, description="Every file but this one.")


def checksum(path: Path) -> str:
    """Of the very bytes, as `sha256sum` gives it."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def names_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
