"""Bringing together two sets of edits that began from the same project."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from studio.base.errors import InputError
from studio.base.json_merge import MISSING, Merger, same
from studio.base.model import FileModel, validate
from studio.project.project import Project, model_of


class Merged(NamedTuple):
    project: Project
    clashes: list[str]
    """Where the two sides disagree, as `file: place`."""


def same_content(one: FileModel | None, other: FileModel | None) -> bool:
    return one is other or (one == other and same(plain(one), plain(other)))


def changed_files(before: Project, after: Project) -> list[str]:
    old, new = before.files(), after.files()
    return [file for file in old | new if not same_content(old.get(file), new.get(file))]


def plain(content: FileModel | None) -> Any:
    return MISSING if content is None else content.model_dump(mode="json")


def merge(base: Project, mine: Project, theirs: Project, mine_wins: bool = False) -> Merged:
    """Always a valid project. Where the sides clash, it has the winner's value."""
    if theirs is base or not (outside := changed_files(base, theirs)):
        return Merged(mine, [])
    if not (edited := changed_files(base, mine)):
        return Merged(theirs, [])
    winner = mine if mine_wins else theirs
    was, own, other, winning = base.files(), mine.files(), theirs.files(), winner.files()
    files: dict[str, FileModel | None] = dict(other)
    clashes = []
    for file in edited:
        if file not in outside:
            files[file] = own.get(file)
            continue
        merger = Merger(mine_wins)
        data = merger.merge(plain(was.get(file)), plain(own.get(file)), plain(other.get(file)))
        try:
            files[file] = None if data is MISSING else validate(model_of(file), data)
            clashes += [f"{file}: {'.'.join(path)}" if path else file for path in merger.clashes]
        except InputError:
            files[file] = winning.get(file)
            clashes.append(file)
    if project := _checked(files):
        return Merged(project, clashes)
    # Each is sound alone, as when one side removes a sound that the other has begun to use.
    return Merged(winner, [f"{file} (the whole file)" for file in changed_files(mine, theirs)])


def _checked(files: Mapping[str, FileModel | None]) -> Project | None:
    project = Project.of_files({file: content for file, content in files.items() if content})
    with suppress(InputError):
        project.check()
        return project
    return None
