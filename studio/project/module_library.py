"""Modules outside any project: those that come with Winstage, and those that a user has saved.

Each is a folder with `module.json`, and any art and sounds of its own.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import Field

from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import read_json
from studio.base.model import SparseModel, read_model
from studio.base.user_folders import USER_FOLDERS
from studio.particles.preset import Preset
from studio.project.assets import Asset
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Words
from studio.project.document import Popup
from studio.project.flow.common import CLOSING_PHASES
from studio.project.flow.files import Module
from studio.project.flow.parts.cards import Pile
from studio.project.layout import Layer
from studio.project.names import MAX_NAME_LENGTH, Name, as_name, is_name
from studio.project.project import file_of
from studio.project.timing import MAX_ROWS, CueRow, PhaseTiming
from studio.project.written_blocks import WrittenBlock

MODULE_FILE = "module.json"
TABLES: dict[str, tuple[str, str]] = {
    "timing": ("timing", "phases"),
    "blocks": ("animations", "phases"),
    "popups": ("document", "popups"),
    "captions": ("captions", "words"),
    "layers": ("layout", "layers"),
    "assets": ("assets", "assets"),
}
"""Where a project keeps what a module brings."""


class Brings(SparseModel):
    """What a module adds to a project's other files. Layers are placed for the samples' stages."""

    timing: dict[Name, PhaseTiming] = Field(default_factory=dict, max_length=500)
    cues: tuple[CueRow, ...] = Field((), max_length=MAX_ROWS)
    blocks: dict[Name, WrittenBlock] = Field(default_factory=dict, max_length=500)
    popups: dict[Name, Popup] = Field(default_factory=dict, max_length=100)
    captions: dict[Name, Words] = Field(default_factory=dict, max_length=500)
    layers: dict[Name, Layer] = Field(default_factory=dict, max_length=1000)
    piles: dict[Name, Pile] = Field(default_factory=dict, max_length=50)
    assets: dict[Name, Asset] = Field(default_factory=dict, max_length=1000)
    presets: dict[Name, Preset] = Field(default_factory=dict, max_length=200)
    clips: dict[Name, Clip] = Field(default_factory=dict, max_length=500)


class ModuleFile(Module):
    brings: Brings = Field(default_factory=Brings)


@dataclass(frozen=True)
class LibraryModule:
    name: str
    folder: Path
    module: Module
    brings: Brings

    @property
    def title(self) -> str:
        return self.module.title or self.name


def shipped_folder() -> Path:
    return Path(str(files("presets"))) / "modules"


def personal_folder() -> Path:
    return USER_FOLDERS.user_data_path / "modules"


def module_name(words: str) -> str:
    """From a title, or from a folder's name such as `pick (copy 2)`."""
    plain = "_".join(re.findall(r"[\w-]+", composed(words)))[:MAX_NAME_LENGTH]
    return next(filter(is_name, (as_name(words), plain, "module")))


def read_module(path: Path) -> LibraryModule:
    """From its folder or its file. It is called after the folder."""
    file = path / MODULE_FILE if path.is_dir() else path
    fields = dict(read_model(ModuleFile, file))
    name = module_name(file.absolute().parent.name if file.name == MODULE_FILE else file.stem)
    brings = fields.pop("brings")
    return LibraryModule(name, file.parent, Module(**fields), brings)


def modules_in(folder: Path) -> dict[str, LibraryModule | InputError]:
    """One that cannot be read is its error."""
    found: dict[str, LibraryModule | InputError] = {}
    for file in sorted(folder.glob(f"[!.]*/{MODULE_FILE}")):
        try:
            found[file.parent.name] = read_module(file)
        except InputError as error:
            found[file.parent.name] = error
    return found


def files_from_modules(template: Path) -> Mapping[str, Any]:
    """As plain data, the files that a template gains or has changed by the modules that its flow lists."""
    found: dict[str, Any] = {}

    def content(part: str) -> Any:
        if (file := file_of(part)) not in found:
            found[file] = read_json(template / file)
        return found[file]

    for name in read_json(template / file_of("flow")).get("modules", ()):
        module = found[file_of("modules", name)] = read_json(shipped_folder() / name / MODULE_FILE)
        brings = module.pop("brings", {})
        for table in TABLES.keys() & brings.keys():
            part, key = TABLES[table]
            own = content(part)[key]
            closing = {phase: own.pop(phase) for phase in CLOSING_PHASES if key == "phases" and phase in own}
            own |= brings[table] | own | closing
        content("timing")["cues"] += brings.get("cues", ())
        for part in ("presets", "clips"):
            found |= {file_of(part, key): each for key, each in brings.get(part, {}).items()}
    return found
