"""Reading and writing files, with every failure turned into an `InputError` that names the file."""

import io
import json
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.json_text import line_at, repeated_keys
from studio.base.replacing import replace_file

MAX_TEXT_BYTES = 64 * 2**20
PARTIAL_SUFFIX = ".partial"
_HANDED = re.compile(r"/dev/stdin|(/dev|/proc/self)/fd/\d+")
_CONFLICT_MARKER = re.compile(r"^(<{7}|={7}|>{7})", re.MULTILINE)


class ConflictError(InputError):
    """Git has left both sides of a merge in the file."""


@contextmanager
def naming(path: Path, doing: str = "read") -> Iterator[None]:
    """Report an operating-system or text-encoding error in the block as bad input at `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be {doing}: {error.strerror or error}", path) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text; save it again as UTF-8", path, f"line {line}") from error


def is_handed_pipe(path: Path) -> bool:
    """`/dev/stdin` or a shell's `<(...)`. Unlike a named pipe, these end when their writer does."""
    return bool(_HANDED.fullmatch(path.as_posix())) and path.is_fifo()


def identity(path: Path) -> tuple[int, int] | None:
    """The same for each name of a file, through a link or in another letter case. None if it is not there."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def ordinary_size(path: Path) -> int:
    """Ask before opening: a pipe would be waited on for ever, and a device may never end."""
    try:
        with naming(path):
            status = path.stat()
    except ValueError as error:  # A null or half a character, in a name that another file gives.
        raise InputError("is not a possible name for a file", ascii(str(path))) from error
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise InputError(f"cannot be read: it is {kind}, not a file", path)
    return status.st_size


def refuse_larger(path: Path, limit_bytes: int) -> None:
    if (size := ordinary_size(path)) > limit_bytes:
        megabytes = -(-10 * size // 2**20) / 10  # Rounded down, it could seem to be within the limit.
        raise InputError(f"is {megabytes:,.1f} MB; the limit is {limit_bytes / 2**20:,.0f} MB", path)


def read_bytes(path: Path) -> bytes:
    refuse_larger(path, MAX_TEXT_BYTES)
    with naming(path):
        return path.read_bytes()


def read_text(path: Path, limit_bytes: int = MAX_TEXT_BYTES) -> str:
    with naming(path):
        if is_handed_pipe(path):
            return _piped_text(path, limit_bytes)
        refuse_larger(path, limit_bytes)
        return path.read_text(encoding="utf-8-sig")


@cache
def _piped_text(path: Path, limit_bytes: int) -> str:
    """Kept, since a pipe gives its content only once."""
    with path.open("rb") as pipe:
        if len(content := pipe.read(limit_bytes + 1)) > limit_bytes:
            raise InputError(f"gives more than the limit of {limit_bytes / 2**20:,.0f} MB", path)
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()


def describe_json_error(error: json.JSONDecodeError) -> str:
    """`json` says what it expected, which for the usual slips does not name the cause."""
    before, after = (
        error.doc[max(error.pos - 200, 0) : error.pos].rstrip(),
        error.doc[error.pos : error.pos + 3],
    )
    if not error.doc or error.doc.isspace():
        cause = "it is empty"
    elif after.startswith(("//", "/*", "#")):
        cause = "it cannot have comments"
    elif after == "```":
        cause = "remove the ``` lines around it"
    elif before.endswith(",") and after.startswith(("]", "}")):
        cause = f"remove the comma before the {after[0]}"
    else:  # Some messages end by leading into the position, which is given elsewhere.
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {cause}"


def parse_json(text: str, source: str | Path, unique_keys: bool = False) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            json.loads(text)  # What follows may not be JSON at all.
            first, second = next(repeated_keys(text))
            cause = f"the key {first.key!r} is given twice, first on line {line_at(text, first.lead)}"
            raise InputError(cause, source, f"line {line_at(text, second.lead)}")
        return found

    try:
        return json.loads(text, object_pairs_hook=without_repeats if unique_keys else None)
    except json.JSONDecodeError as error:
        if marker := _CONFLICT_MARKER.search(text):
            cause = "has a merge conflict marker; keep one side and remove the markers"
            raise ConflictError(cause, source, f"line {line_at(text, marker.start())}") from error
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(describe_json_error(error), source, place) from error
    except (RecursionError, ValueError) as error:
        raise InputError("not valid JSON: nested too deeply, or a number is too long", source) from error


def read_json(path: Path, limit_bytes: int = MAX_TEXT_BYTES) -> Any:
    return parse_json(read_text(path, limit_bytes), path)


@contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """Yield an empty file beside `path`, which replaces it only if the block finishes."""
    partial = path.parent / f".winstage-{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
    try:
        with naming(path, "written"):
            if path.is_dir():
                raise InputError("cannot be written: it is a folder", path)
            partial.touch(exist_ok=False)
            yield partial
            with partial.open("r+b") as finished:
                os.fsync(finished.fileno())
            replace_file(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


def remove(path: Path) -> None:
    """A file or a whole folder, if it can be."""
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def write_text(path: Path, text: str) -> None:
    with atomic_output(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")
