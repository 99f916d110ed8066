"""Changing a project: a value at a path goes in, and a new, valid project comes out.

A path starts with the part, and follows its file's JSON: `("timing", "cues", 2, "offset_ms")`, or
`("presets", "coin_spill", "config", "gravityY")`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any, TypeAlias

from pydantic import BaseModel

from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.clips.clip import Clip
from studio.project.flow.files import FlowFile
from studio.project.names import check_name
from studio.project.project import FOLDERS, SINGLE_FILES, Project, file_of
from studio.project.timing import Timing
from studio.project.timing_for_flow import timing_for_flow

ValuePath: TypeAlias = tuple[str | int, ...]
Changes: TypeAlias = Mapping[ValuePath, Any]
Edits = dict[ValuePath, Any]
"""Changes that are still being gathered."""


class _Absent(Enum):
    ABSENT = "absent"


ABSENT = _Absent.ABSENT
"""Read where a path leads nowhere; written to remove a key, a row or a file."""


def value_at(project: Project, path: ValuePath) -> Any:
    value: Any = project
    for step in path:
        if isinstance(value, Project | BaseModel):
            value = getattr(value, str(step), ABSENT)
        elif isinstance(value, Mapping):
            value = value.get(step, ABSENT)
        elif isinstance(value, Sequence) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return ABSENT
    return value


def edited(project: Project, changes: Changes) -> Project:
    """Apply all the changes, or raise `InputError` and apply none. Untouched files stay the same objects."""
    project = unchecked(project, changes)
    if any(path[0] in ("flow", "modules") for path in changes):
        project = replace(project, timing=timing_for_flow(project, drops=True))
    project.check()
    return project


def unchecked(project: Project, changes: Changes) -> Project:
    """Part of the way through a compound edit: each file is valid, but they need not fit one another."""
    drafts: dict[ValuePath, Any] = {}
    for path, value in changes.items():
        file = path[: 2 if path[0] in FOLDERS else 1]
        if path == file:
            drafts[file] = _plain(value)
            continue
        if file not in drafts:
            drafts[file] = _draft(value_at(project, file))
        _assign(drafts[file], path[len(file) :], _plain(value))
    for file, data in drafts.items():
        project = _with_file(project, *map(str, file), data=data)
    return project


def _draft(content: Any) -> Any:
    """The bulk of a file, such as cue rows or keys, is passed on as it is unless a change is among it."""
    if isinstance(content, Clip | FlowFile | Timing):
        return _opened(content)
    return _plain(content)


def _plain(value: Any) -> Any:
    return value.model_dump(mode="json") if isinstance(value, BaseModel) else _copied(value)


def _copied(value: Any) -> Any:
    """Models within plain data are immutable, and are taken as valid."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return [_copied(each) for each in value] if isinstance(value, list) else value


def _opened(value: Any) -> Any:
    """Its outermost level as plain data that can be changed. What that holds stays the same objects."""
    if isinstance(value, BaseModel):
        return dict(iter(value))  # `dict` would take a track's `keys` for a mapping's.
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, list | tuple) else value


def _assign(data: Any, path: ValuePath, value: Any) -> None:
    for step in path[:-1]:
        data[step] = _opened(data[step])
        data = data[step]
    last = path[-1]
    if isinstance(data, list):
        # A slice also appends, at the index just past the end.
        data[int(last) : int(last) + 1] = [] if value is ABSENT else [value]
    elif value is ABSENT:
        data.pop(last, None)
    else:
        data[last] = value


def _with_file(project: Project, part: str, name: str = "", *, data: Any) -> Project:
    content: Any
    if part in SINGLE_FILES:
        content = validate(SINGLE_FILES[part][1], data, file_of(part))
    else:
        content = dict(getattr(project, part))
        if data is ABSENT:
            content.pop(name, None)
        else:
            _check_file_name(name, content)
            content[composed(name)] = validate(FOLDERS[part], data, file_of(part, name))
    return replace(project, **{part: content})


def _check_file_name(name: str, siblings: Mapping[str, Any]) -> None:
    try:
        check_name(name)
    except ValueError as error:
        raise InputError(str(error)) from error
    for other in siblings:
        if other != name and other.casefold() == composed(name).casefold():
            raise InputError(f"{name!r} and {other!r} would be one file on Windows and macOS")
