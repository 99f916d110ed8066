"""The templates, and new project folders: from one of them, or as a copy of another project."""

import json
import secrets
import shutil
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, naming, read_json
from studio.base.model import validate
from studio.project.asset_files import is_inside
from studio.project.module_library import files_from_modules
from studio.project.project import SINGLE_FILES, Project, file_of, model_of
from studio.project.settings import Template

_GIT_FILES = {
    ".gitattributes": (
        "# Approvals name art and captures by their bytes, so git must not convert line ends.\n* -text\n"
    ),
    ".gitignore": "# Winstage's scratch files.\n.winstage-*\n.lock\n*.json.orig\n",
}


def create_project(root: Path, template: Template) -> None:
    """Make `root` a playable project: the template's data and modules, with the sample art and sounds."""
    folder = template_folder(template)
    texts = {
        file: json.dumps(data, indent=2, ensure_ascii=False) + "\n"
        for file, data in files_from_modules(folder).items()
    }
    copy_into_new_folder([folder, *_media(template)], root, texts)


def template_folder(template: Template) -> Path:
    return Path(str(files("presets") / "templates" / template))


@cache
def template_project(template: Template) -> Project:
    """Without its scenarios."""
    folder = template_folder(template)
    named = (
        file_of(part, path.stem) for part in ("presets", "clips") for path in (folder / part).glob("*.json")
    )
    found = {
        file: read_json(folder / file)
        for file in (*map(file_of, SINGLE_FILES), *named)
        if (folder / file).exists()
    }
    found |= files_from_modules(folder)
    return Project.of_files(
        {file: validate(model_of(file), found[file], folder / file) for file in sorted(found)}
    )


def sample_file(template: str, file: str) -> Path:
    """Where the original of a new project's picture, font or sound is kept."""
    return sample_home(file, template) / file


def sample_home(file: str, template: str) -> Path:
    common, own = _media(template)
    return common if (common / file).exists() else own


def _media(template: str) -> list[Path]:
    return [Path(str(files("assets") / folder)) for folder in ("common", template)]


def refuse_used_folder(root: Path) -> None:
    with naming(root, "created"):
        if root.exists() and not root.is_dir():
            raise InputError("is a file; a project needs a new or empty folder", root)
        if root.exists() and any(not path.name.startswith(".") for path in root.iterdir()):
            raise InputError("is not empty; a project needs a new or empty folder", root)


def copy_into_new_folder(sources: Iterable[Path], root: Path, texts: Mapping[str, str] = {}) -> None:
    """Merge the folders, then `texts`, into `root`, which must hold no files. A failure leaves nothing."""
    refuse_used_folder(root)
    with naming(root, "created"):
        listed = [(source, path) for source in sources for path in _visible_files(source)]
        existed = root.exists()
        staging = root / f".winstage-{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
        try:
            staging.mkdir(parents=True)
            for name, text in _GIT_FILES.items():
                (staging / name).write_text(text, encoding="utf-8", newline="\n")
            for source, path in listed:
                (staging / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / path, staging / path)
            for name, text in texts.items():
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / name).write_text(text, encoding="utf-8", newline="\n")
        except BaseException:
            shutil.rmtree(staging if existed else root, ignore_errors=True)
            raise
        # The main file last, so that the folder is a project only once it is whole.
        for child in sorted(staging.iterdir(), key=lambda each: each.name == file_of("settings")):
            if not (root / child.name).exists():
                child.rename(root / child.name)
        shutil.rmtree(staging)


def _visible_files(folder: Path) -> list[Path]:
    """Without hidden files such as `.git`, and without links that lead out of the folder."""
    found = (path for path in folder.rglob("*") if path.is_file())
    paths = (path.relative_to(folder) for path in found if not path.is_symlink() or is_inside(folder, path))
    return [
        path
        for path in paths
        if str(path) in _GIT_FILES or not any(part.startswith(".") for part in path.parts)
    ]
