"""The Spine runtimes that this user has named. Each is kept with their own settings, never in a project."""

from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from studio.base.errors import InputError
from studio.base.files import naming, read_json, read_text, write_text
from studio.base.user_folders import USER_FOLDERS
from studio.skeletons.files import VERSIONS

if TYPE_CHECKING:
    from studio.skeletons.sandbox import Sandbox

LICENCE = "Using a Spine runtime needs your own Spine Editor licence, from Esoteric Software."
_PACKAGE, _FILE = "@esotericsoftware/spine-core", "dist/iife/spine-core.js"
_HOMES = (
    "node_modules",
    "node_modules/@esotericsoftware/*/node_modules",
    "node_modules/.pnpm/@esoteric*/node_modules",
)
"""Where npm, Yarn and pnpm put it."""
_MOST_BYTES = 4 * 2**20
_lock = Lock()


class NoRuntimeError(InputError):
    def __init__(self, version: str, source: Path | str = "") -> None:
        advice = "show Winstage your game's folder, in Assets or with `asset import --spine-runtime`"
        super().__init__(f"needs the Spine {version} runtime of your own game: {advice}", source)
        self.args, self.version = (version, source), version


def runtimes_folder() -> Path:
    return USER_FOLDERS.user_config_path / "spine"


def sandbox_for(version: str) -> "Sandbox | None":
    path = runtimes_folder() / f"{version}.js"
    with suppress(OSError), _lock:
        return _sandbox(path, path.stat().st_mtime_ns)
    return None


def adopt(place: Path, project: Path, wanted: str | None = None) -> list[str]:
    """Remember the runtime that `place` is, or those of the game in that folder, and give their versions.

    With a `wanted` version, no other is taken.
    """
    found = {}
    for file in _runtimes_in(place) if place.is_dir() else [place]:
        if file.resolve().is_relative_to(project.resolve()):
            raise InputError("is inside the project, and code that comes with a project is never run", file)
        text = read_text(file, _MOST_BYTES)
        found[_version_of(file, text)] = text
    if not found:
        raise InputError(f"has no {_PACKAGE} in its node_modules; run `npm install` there first", place)
    if not (usable := [each for each in found if each in VERSIONS and wanted in (None, each)]):
        cause = f"the skeleton is from Spine {wanted}" if wanted else f"Winstage takes {', '.join(VERSIONS)}"
        advice = "A runtime of another version would pose it wrongly"
        raise InputError(f"has the Spine {' and '.join(found)} runtime, and {cause}. {advice}", place)
    with naming(runtimes_folder(), "written"):
        runtimes_folder().mkdir(parents=True, exist_ok=True)
    for version in usable:
        write_text(runtimes_folder() / f"{version}.js", found[version])
    return usable


def _runtimes_in(folder: Path) -> list[Path]:
    """A game may be one of several in a repository."""
    patterns = [f"{above}{home}/{_PACKAGE}/{_FILE}" for above in ("", "*/", "*/*/") for home in _HOMES]
    with naming(folder):
        found = chain.from_iterable(map(folder.glob, (_FILE, *patterns)))
        return sorted({each.resolve() for each in found})


def _version_of(file: Path, text: str) -> str:
    """The file does not say, so it is told from what it offers, unless its package says that it is later."""
    from studio.skeletons.sandbox import Sandbox, ScriptError

    sandbox = Sandbox(text)
    try:
        version: str = sandbox.call("version")
    except ScriptError as error:
        raise InputError(f"is not the {_FILE} of {_PACKAGE}: {error}", file) from None
    finally:
        sandbox.close()
    if file.match(_FILE) and version == VERSIONS[-1]:
        with suppress(InputError, KeyError, TypeError):
            return ".".join(str(read_json(file.parents[2] / "package.json")["version"]).split(".")[:2])
    return version


@lru_cache(maxsize=8)
def _sandbox(path: Path, _changed_at: int) -> "Sandbox":
    from studio.skeletons.sandbox import Sandbox

    return Sandbox(read_text(path, _MOST_BYTES))
