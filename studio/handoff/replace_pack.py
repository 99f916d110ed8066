"""Putting a finished pack in place of an earlier one, whose own files are those in its manifest."""

import hashlib
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from studio.base.errors import InputError
from studio.base.files import MAX_TEXT_BYTES, atomic_output, parse_json, read_json
from studio.base.model import validate
from studio.handoff.manifest import GALLERY, MANIFEST, Manifest
from studio.handoff.pack_files import checksum, names_in
from studio.project.asset_files import is_inside

_TEXT = (".json", ".js", ".ts", ".md", ".html", ".css")
_ADVICE = "move it away, or export to another place"


def is_zip(output: Path) -> bool:
    return output.suffix.lower() == ".zip"


def place(made: Path, output: Path, aside: Path) -> None:
    """`aside` is a free name on the same disk, for the files that are replaced."""
    if is_zip(output):
        _place_zip(made, output)
    elif output.exists():
        _place_in_folder(made, output, aside)
    else:
        made.rename(output)


def _place_zip(made: Path, output: Path) -> None:
    if output.is_file() and output.stat().st_size and not _is_untouched_zip(output):
        raise InputError(f"is not a hand-off pack, or has been changed since its export; {_ADVICE}", output)
    with atomic_output(output) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name in names_in(made):
            archive.write(made / name, name, zipfile.ZIP_DEFLATED if name.endswith(_TEXT) else None)


def _is_untouched_zip(path: Path) -> bool:
    with (
        suppress(InputError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile),
        zipfile.ZipFile(path) as archive,
    ):
        with archive.open(MANIFEST) as file:
            own = validate(Manifest, parse_json(file.read(MAX_TEXT_BYTES).decode(), path)).files
        for entry in archive.infolist():
            if not (entry.is_dir() or entry.filename == MANIFEST):
                with archive.open(entry) as file:
                    if (
                        hashlib.file_digest(cast(BufferedIOBase, file), "sha256").hexdigest()
                        != own[entry.filename]
                    ):
                        return False
        return True
    return False


def _place_in_folder(made: Path, output: Path, aside: Path) -> None:
    old = _own_files(output)
    new = sorted(names_in(made), key=lambda name: (name != MANIFEST, name == GALLERY))
    # At every step the manifest there lists each file of a pack, so the next export clears up after a crash.
    moves = [(output / name, aside / name) for name in old] + [(made / name, output / name) for name in new]
    for name in set(new).difference(old):
        _refuse_taken(output, name)
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.rename(source)
        raise
    finally:
        _remove_emptied_folders(output, [*old, *new])


def _own_files(folder: Path) -> list[str]:
    """The gallery first and the manifest last."""
    if not (folder / MANIFEST).is_file():
        return []
    try:
        hashes = validate(Manifest, read_json(folder / MANIFEST)).files
    except InputError as error:
        raise InputError(f"is not the manifest of a hand-off pack; {_ADVICE}", folder / MANIFEST) from error
    own = [name for name in hashes if (folder / name).is_file() and is_inside(folder, folder / name)]
    for name in own:
        if not _is_unchanged(folder / name, hashes[name]):
            raise InputError(f"has been changed since it was exported; {_ADVICE}", folder / name)
    return [*sorted(own, key=lambda name: name != GALLERY), MANIFEST]


def _is_unchanged(path: Path, sha256: str) -> bool:
    """Git may have converted its line ends."""
    if checksum(path) == sha256:
        return True
    return (
        path.suffix in _TEXT
        and hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() == sha256
    )


def _refuse_taken(folder: Path, name: str) -> None:
    path = folder / name
    parents = [folder / parent for parent in Path(name).parents[:-1]]
    blocking = [each for each in parents if each.is_symlink() or each.is_file()]
    if blocking or path.is_symlink() or path.exists():
        raise InputError(f"is in the way, and is not from an earlier pack; {_ADVICE}", (*blocking, path)[0])


def _remove_emptied_folders(folder: Path, names: Iterable[str]) -> None:
    for parent in sorted({parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
