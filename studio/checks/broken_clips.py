"""Clip files that cannot be read. The rest of a project can be checked without them."""

from collections.abc import Mapping

from studio.base.errors import InputError
from studio.checks.finding import Finding
from studio.project.project import part_of


def broken_clips(broken: Mapping[str, InputError]) -> list[Finding]:
    """Raises the error of any other broken file."""
    found = []
    for file, error in broken.items():
        if (path := part_of(file))[0] != "clips":
            raise error
        found.append(Finding("broken-clip", "error", path, f"{InputError(error.cause, place=error.place)}."))
    return found
