"""Naming things by their content, in the same way on any machine."""

import hashlib
import json
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import MAX_TEXT_BYTES, naming, read_bytes, refuse_larger
from studio.project.asset_files import refuse_outside

_TEXT_SUFFIXES = (".json", ".xml", ".fnt", ".txt", ".csv", ".py", ".atlas")


def hash_data(*data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def hash_asset_file(path: Path) -> str:
    """As `hash_file`, but an editor's byte-order mark and blank lines do not count."""
    if path.suffix.lower() not in _TEXT_SUFFIXES:
        return hash_file(path)
    lines = read_bytes(path).removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").splitlines(keepends=True)
    return hashlib.sha256(b"".join(line for line in lines if not line.isspace())).hexdigest()


def hash_file(path: Path) -> str:
    """SHA-256, with a text file's line ends as they are before git converts them."""
    with naming(path):
        if not path.is_file():
            raise InputError("is not an ordinary file" if path.exists() else "is missing", path)
        if path.suffix.lower() in _TEXT_SUFFIXES:
            refuse_larger(path, MAX_TEXT_BYTES)
            return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(folder: Path) -> list[Path]:
    """A screenshot sequence's files, without what file browsers leave among them."""
    with naming(folder):
        found = (path for path in folder.iterdir() if path.name.lower() not in ("thumbs.db", "desktop.ini"))
        return sorted((path for path in found if not path.name.startswith(".")), key=lambda path: path.name)


def hash_capture(root: Path, path: Path) -> str:
    """Of a file or a screenshot sequence within the project."""
    refuse_outside(root, [path])
    if not path.is_dir():
        return hash_file(path)
    refuse_outside(root, files := files_in(path))
    return hash_data([(file.name, hash_file(file)) for file in files])
