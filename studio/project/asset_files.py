"""The files that an asset is made of: listing them, reading them, and telling when they have changed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from studio.art.animated import read_animated
from studio.art.fonts import Font, font_files, read_font
from studio.art.image_files import IMAGE_SUFFIXES
from studio.art.picture import Sheet
from studio.art.sheets import read_frames, read_sheet, sheet_files
from studio.audio.decode import read_sound
from studio.audio.samples import Samples
from studio.audio.sprite import read_audio_sprite, read_segment
from studio.base.accents import as_on_disk, composed
from studio.base.errors import InputError
from studio.project.assets import Asset, AssetKind
from studio.project.names import MAX_NAME_LENGTH, check_name
from studio.skeletons.files import atlas_files, find_atlas
from studio.skeletons.rig import Rig

Content: TypeAlias = Sheet | Font | Samples | Rig
Stamp: TypeAlias = tuple[tuple[int, int, int] | None, ...]


@dataclass(frozen=True)
class Source:
    """A picture, font, sound or skeleton on disk, inside a project or not."""

    kind: AssetKind
    path: Path
    image: Path | None = None
    """Stands in for the image that an atlas or a font names."""
    grid: tuple[int, int] | None = None
    loose_frames: tuple[Path, ...] = ()
    """Images that were picked one by one. `path` is then their folder."""
    segment: str | None = None
    """The one sound of an audio sprite that is meant."""
    animated: bool = False
    atlas: Path | None = None
    """A skeleton's, if it is not simply the one beside it."""

    @property
    def named(self) -> list[Path]:
        """The files that are known before any is read."""
        return [*filter(None, (self.path, self.image, self.atlas))]

    @property
    def is_audio_sprite(self) -> bool:
        return self.kind == "sound" and self.path.suffix.lower() == ".json"

    @property
    def is_one_image(self) -> bool:
        """Then it may be a grid of frames."""
        return self.path.suffix.lower() in IMAGE_SUFFIXES and not (self.animated or self.path.is_dir())

    @classmethod
    def of(cls, root: Path, asset: Asset) -> "Source":
        image, atlas = (as_on_disk(root, each) if each else None for each in (asset.image, asset.atlas))
        return cls(
            asset.kind, as_on_disk(root, asset.file), image, asset.grid, animated=asset.animated, atlas=atlas
        )

    @property
    def name(self) -> str:
        """What an asset made from it might be called."""
        stem = self.loose_frames[0].stem.rstrip("0123456789") if self.loose_frames else self.path.stem
        name = re.sub(r"[^\w-]+", "_", composed(self.segment or stem))[:MAX_NAME_LENGTH].strip("_-")
        with suppress(ValueError):
            return check_name(name)
        return self.kind

    def files(self) -> list[Path]:
        """A description comes before its images."""
        if self.kind == "picture":
            return list(self.loose_frames) or sheet_files(self.path, image=self.image)
        if self.kind == "skeleton":
            return [self.path, *atlas_files(self.atlas or find_atlas(self.path))]
        if self.is_audio_sprite:
            return [self.path, *read_audio_sprite(self.path).recordings]
        return font_files(self.path, self.image) if self.kind == "font" else [self.path]

    def read(self) -> Content:
        if self.animated:
            return read_animated(self.path)
        if self.loose_frames:
            return read_frames(self.loose_frames, self.path)
        if self.kind == "picture":
            return read_sheet(self.path, image=self.image, grid=self.grid)
        if self.kind == "skeleton":
            return Rig(self.path, self.atlas or find_atlas(self.path))
        if self.segment is not None:
            return read_segment(self.path, self.segment)
        return read_font(self.path, self.image) if self.kind == "font" else read_sound(self.path)


def is_inside(root: Path, path: Path) -> bool:
    """Wherever links lead."""
    with suppress(OSError, RuntimeError):  # A loop of links.
        return path.resolve().is_relative_to(root.resolve())
    return False


def refuse_outside(root: Path, paths: Iterable[Path]) -> None:
    for path in paths:
        if not is_inside(root, path):
            raise InputError("is a link that leads out of the project's folder", path)


def stamp(paths: Iterable[Path]) -> Stamp:
    """Differs once any of the files is written, replaced by another, made or removed."""
    return tuple(map(_stamp, paths))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None
