"""The look and flow that format 1 had in code, as files. Old projects keep them as the templates improve."""

from functools import cache
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any

from studio.base.files import read_json
from studio.project.project import file_of, part_of
from studio.project.settings import Template
from studio.project.upgrade.files import Files, is_old, template_of


def add_frozen_look(files: Files) -> Files:
    """A file that the project has stays; if that is a table of values, it gains the keys that it lacks.

    One with no `format` is only such keys, and no whole file.
    """
    if not is_old(files):
        return {}
    return {
        file: _with_lacking(files[file], data) if file in files else data
        for file, data in frozen_look(template_of(files)).items()
        if (file not in files and "format" in data)
        or (file in files and "/" not in file and file != file_of("flow"))
    }


@cache
def frozen_look(template: Template) -> Files:
    folder = Path(str(package_files("presets") / "format-1" / template))
    return {path.relative_to(folder).as_posix(): read_json(path) for path in sorted(folder.rglob("*.json"))}


def frozen_clips() -> list[str]:
    files = (part_of(file) for template in ("cards", "slot") for file in frozen_look(template))
    return [name for part, name in files if part == "clips"]


def _with_lacking(own: Any, frozen: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(frozen, dict)):
        return own
    return own | {key: _with_lacking(own[key], each) if key in own else each for key, each in frozen.items()}
