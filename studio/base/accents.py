"""An accent may be stored as one with its letter or apart from it. macOS takes both for the same name."""

from contextlib import suppress
from pathlib import Path, PurePath
from unicodedata import normalize


def composed(name: str) -> str:
    return normalize("NFC", name)


def as_on_disk(folder: Path, relative: str | PurePath) -> Path:
    """`folder / relative`, with each name that is there spelled as the disk has it."""
    for name in PurePath(relative).parts:
        with suppress(OSError, ValueError):
            if not (name.isascii() or (folder / name).exists()):
                listed = sorted(each.name for each in folder.iterdir())
                name = next((each for each in listed if composed(each) == composed(name)), name)
        folder /= name
    return folder
