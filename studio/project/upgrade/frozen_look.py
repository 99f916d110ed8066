"""The look that format 1 had in code, as files. An old project keeps it as the templates improve."""

from functools import cache
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any

from studio.base.files import read_json
from studio.project.settings import Template
from studio.project.upgrade.files import Files, is_old, template_of


def add_frozen_look(files: Files) -> Files:
    """A file that the project has stays; if that is a single one, it gains the keys that it lacks."""
    if not is_old(files):
        return {}
    return {
        file: _with_lacking(files[file], data) if file in files else data
        for file, data in frozen_look(template_of(files)).items()
        if file not in files or "/" not in file
    }


@cache
def frozen_look(template: Template) -> Files:
    folder = Path(str(package_files("presets") / "format-1" / template))
    return {path.relative_to(folder).as_posix(): read_json(path) for path in sorted(folder.rglob("*.json"))}


def _with_lacking(own: Any, frozen: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(frozen, dict)):
        return own
    return own | {key: _with_lacking(own[key], each) if key in own else each for key, each in frozen.items()}
