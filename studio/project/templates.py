"""New project folders: from a template, or as a copy of another project."""

import secrets
import shutil
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, naming
from studio.project.settings import Template


def create_project(root: Path, template: Template) -> None:
    """Make `root` a playable project: the template's data, with the sample art and sounds."""
    copy_into_new_folder([Path(str(files("presets") / "templates" / template)), *_media(template)], root)


def sample_file(template: str, file: str) -> Path:
    """Where the original of a new project's picture, font or sound is kept."""
    common, own = (folder / file for folder in _media(template))
    return common if common.exists() else own


def _media(template: str) -> list[Path]:
    return [Path(str(files("assets") / folder)) for folder in ("common", template)]


def copy_into_new_folder(sources: Iterable[Path], root: Path) -> None:
    """Merge the source folders into `root`, which must hold no files yet. A failure leaves nothing."""
    with naming(root, "created"):
        if root.exists() and not root.is_dir():
            raise InputError("is a file; a project needs a new or empty folder", root)
        if root.exists() and any(not path.name.startswith(".") for path in root.iterdir()):
            raise InputError("is not empty; a project needs a new or empty folder", root)
        listed = [(source, path) for source in sources for path in _visible_files(source)]
        existed = root.exists()
        staging = root / f".winstage-{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
        try:
            for source, path in listed:
                (staging / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / path, staging / path)
        except BaseException:
            shutil.rmtree(staging if existed else root, ignore_errors=True)
            raise
        for child in list(staging.iterdir()):
            child.rename(root / child.name)
        staging.rmdir()


def _visible_files(folder: Path) -> list[Path]:
    """Without hidden files such as `.git`, and without links, which could lead out of the folder."""
    paths = (
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and not path.is_symlink()
    )
    return [path for path in paths if not any(part.startswith(".") for part in path.parts)]
