"""A project's assets and presets, named by what they hold and not by what they are called."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.particles.cues import played
from studio.particles.preset import Preset
from studio.particles.retexture import with_anims_named_after
from studio.project.asset_files import Source, refuse_outside
from studio.project.assets import Asset
from studio.project.project import Project
from studio.references.hashing import hash_asset_file, hash_data

UNREADABLE = hash_data(None)


class Contents:
    """Reads each asset once, so make a new one whenever files may have changed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._hashes: dict[str, str] = {}

    def of(self, asset: Asset | None) -> str:
        if asset is None:
            return UNREADABLE
        identity = asset.model_dump_json(exclude={"status", "facts"})
        if identity not in self._hashes:
            self._hashes[identity] = UNREADABLE
            with suppress(InputError):
                self._hashes[identity] = self._read(asset)
        return self._hashes[identity]

    def _read(self, asset: Asset) -> str:
        files = asset_files(self.root, asset)
        # In a folder, the files' names are the frames' names.
        names = [file.stem for file in files] if (self.root / asset.file).is_dir() else []
        settings = asset.model_dump(mode="json", exclude={"status", "file", "image", "atlas", "facts"})
        return hash_data(settings, names, [hash_asset_file(file) for file in files])


def asset_hashes(root: Path, project: Project) -> dict[str, str]:
    contents = Contents(root)
    return {key: contents.of(asset) for key, asset in project.assets.assets.items()}


def asset_files(root: Path, asset: Asset) -> list[Path]:
    source = Source.of(root, asset)
    refuse_outside(root, source.named)
    refuse_outside(root, files := source.files())
    return files


def preset_content(preset: Preset) -> str:
    """Of what plays. The texture is left to the caller, who knows its content."""
    running, actions = played(with_anims_named_after(preset, "preset"), None)
    values = running.model_dump(mode="json", exclude={"format", "texture", "about", "place", "accepted"})
    return hash_data(_rounded(values), _rounded([(action.call, action.args) for action in actions]))


def _rounded(value: Any) -> Any:
    """300 is 300.0, and 0.1 + 0.2 is 0.3."""
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(each) for each in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(f"{value:.13g}") + 0.0
    return value
