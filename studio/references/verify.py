"""Rendering an approved reference again, to see that it still holds."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image

from studio.base.errors import InputError
from studio.base.files import remove
from studio.capture.job import CaptureJob
from studio.references import store
from studio.references.capture_comparison import Unlike, compare
from studio.references.capturing import job_for
from studio.references.hashing import hash_capture
from studio.references.record import Version
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge

Fault: TypeAlias = Literal["missing", "altered", "stale", "different"]


class Failure(NamedTuple):
    fault: Fault
    words: str
    picture: Image.Image | None


def verify(judge: Judge, version: Version, capture: Callable[[CaptureJob], None]) -> Failure | None:
    """An outside file can only be missing or altered, and an address is taken on trust."""
    if version.file is None:
        return None
    failure, readable = None, judge.root / version.file
    try:
        store.require_intact(judge.root, version)
    except InputError as error:
        failure = Failure(
            "altered" if readable.exists() else "missing", f"{version.file} {error.cause}", None
        )
    if version.captured is None:
        return failure
    if failure is None and (found := changes(judge, version)):
        failure = Failure("stale", "; ".join(map(str, found)), None)
    try:
        recipe = version.captured.sized_recipe
        capture(job := job_for(judge.root, judge.with_its_round(version.captured), recipe))
    except InputError as error:
        failure = failure or Failure("different", f"cannot be rendered: {error}", None)
        unlike = _compared(judge.root, version, None)
    else:
        try:
            unlike = _compared(judge.root, version, job.output)
        finally:
            remove(job.output)
    if unlike is None:
        return failure
    return (failure or Failure("different", unlike.words, None))._replace(picture=unlike.picture)


def _compared(root: Path, version: Version, now: Path | None) -> Unlike | None:
    with suppress(InputError):
        approved = store.capture_path(root, version)
        recorded = hash_capture(root, approved)
        return None if now and hash_capture(now.parent, now) == recorded else compare(approved, now)
    return compare(None, now)
