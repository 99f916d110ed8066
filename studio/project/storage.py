"""A project's folder: loading it, and saving what changed."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import atomic_output, naming, read_json
from studio.base.model import FileModel, validate
from studio.project.project import FOLDERS, OPTIONAL_FILES, SINGLE_FILES, Project, file_of

MAIN_FILE = file_of("settings")


def project_root(path: Path) -> Path:
    """The project's folder, given either that or its main file."""
    root = path.parent if path.name == MAIN_FILE else path
    with naming(root):
        if not root.exists():
            raise InputError("there is no such folder", root)
        if not (root / MAIN_FILE).is_file():
            raise InputError(f"is not a Winstage project: it has no {MAIN_FILE}", root)
    return root


def load_project(root: Path) -> Project:
    parts: dict[str, Any] = {
        part: _load(model, root / file)
        for part, (file, model) in SINGLE_FILES.items()
        if part not in OPTIONAL_FILES or (root / file).exists()
    }
    for part, model in FOLDERS.items():
        # macOS leaves hidden `._name.json` files beside the real ones on shared drives.
        parts[part] = {path.stem: _load(model, path) for path in sorted((root / part).glob("[!.]*.json"))}
    project = Project(**parts)
    project.check(root)
    return project


def _load(model: type[FileModel], path: Path) -> FileModel:
    return validate(model, read_json(path), path)


def file_text(content: FileModel) -> str:
    """One value to a line, in a stable order, so that an edit is a one-line diff."""
    return json.dumps(content.model_dump(mode="json"), indent=2, ensure_ascii=False) + "\n"


def save_project(project: Project, root: Path, saved: Project | None) -> None:
    """Write the files that differ from `saved`. None replaces its old version until all are written."""
    before, after = saved.files() if saved else {}, project.files()
    with ExitStack() as outputs:
        for file, content in after.items():
            if content != before.get(file):
                with naming(root / file, "written"):
                    (root / file).parent.mkdir(exist_ok=True)
                partial = outputs.enter_context(atomic_output(root / file))
                partial.write_text(file_text(content), encoding="utf-8", newline="\n")
    for file in before.keys() - after.keys():
        with naming(root / file, "removed"):
            (root / file).unlink(missing_ok=True)
