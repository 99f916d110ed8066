"""`references/kept`: the values and the media that each version was made from, each stored once."""

import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import atomic_output, naming, read_json, write_text
from studio.base.model import FileModel, validate
from studio.project.asset_files import refuse_outside
from studio.project.assets import Asset
from studio.project.changes.flow_names import with_phases_named_as
from studio.project.clips.clip import LAYER_ORDER
from studio.project.project import FOLDERS, SINGLE_FILES, Project, file_of, model_of, part_of
from studio.project.scenario import Scenario
from studio.project.template_defaults import filled_in
from studio.project.timing import Timing
from studio.project.upgrade.steps import upgraded
from studio.references.content_hashes import Contents, asset_files
from studio.references.hashing import hash_data
from studio.references.record import FOLDER, Captured
from studio.references.store import own_folder

KEPT = "kept"
_NAME_LENGTH = 20


class KeptValues(FileModel):
    parts: dict[str, dict[str, Any]]


def values_of(project: Project, scenario: str | None) -> dict[str, Any]:
    """As plain data by part, with only the one scenario."""
    values = {part: getattr(project, part).model_dump(mode="json") for part in SINGLE_FILES}
    for part in FOLDERS:
        files = getattr(project, part).items()
        wanted = ((name, each) for name, each in files if part != "scenarios" or name == scenario)
        values[part] = {name: each.model_dump(mode="json") for name, each in wanted}
    for clip in values["clips"].values():
        clip |= {each: clip.get(each, {}) for each in ("layers", "tracks", "sounds", "marks")}
        clip[LAYER_ORDER] = list(clip["layers"])
    return values


def project_of(values: Mapping[str, Any], source: Path | str = "") -> Project:
    files = {file_of(part): values[part] for part in SINGLE_FILES if part in values}
    files |= {file_of(part, name): each for part in FOLDERS for name, each in values.get(part, {}).items()}
    whole: dict[str, Any] = {file_of(part): {} for part in SINGLE_FILES} | upgraded(files)
    models = {file: validate(model_of(file), data, source, part_of(file)[0]) for file, data in whole.items()}
    project = filled_in(Project.of_files(models))
    project.check()
    return project


def keep_values(root: Path, project: Project, scenario: str | None) -> str:
    """Only under the lock."""
    return _keep(root, values_of(project, scenario))


def keep_scenarios(root: Path, project: Project) -> str:
    """Only under the lock. They are large and seldom change, so they have a file of their own."""
    scenarios = {name: each.model_dump(mode="json") for name, each in project.scenarios.items()}
    return _keep(root, {"scenarios": scenarios})


def _keep(root: Path, parts: dict[str, Any]) -> str:
    own_folder(root, KEPT)
    text = json.dumps(KeptValues(parts=parts).model_dump(), indent=1, ensure_ascii=False)
    write_text(_values_path(root, name := hash_data(parts)), text + "\n")
    return name


def keep_media(root: Path, asset: Asset, content: str) -> None:
    """Only under the lock. Raises `InputError` if the asset's files no longer hold `content`."""
    if Contents(root).of(kept_asset(asset, content)) == content:
        return
    if Contents(root).of(asset) == content:
        staging = own_folder(root, KEPT)
        for file in asset_files(root, asset):
            copy = root / _media_folder(content) / _within(root, file)
            refuse_outside(root, [copy])
            with naming(copy, "written"):
                with atomic_output(whole := staging / ".copy") as partial:
                    shutil.copyfile(file, partial)
                copy.parent.mkdir(parents=True, exist_ok=True)
                whole.replace(copy)
    if Contents(root).of(kept_asset(asset, content)) != content:
        raise InputError("changed during the capture; capture it again", root / asset.file)


def kept_asset(asset: Asset, content: str) -> Asset:
    return asset.moved(lambda file: f"{_media_folder(content)}/{file}")


def as_first_named(file: str) -> str:
    """The path that a kept file had in the project."""
    return file.split("/", 3)[3] if file.startswith(f"{FOLDER}/{KEPT}/") else file


def project_as_it_was(root: Path, captured: Captured) -> Project:
    """Its assets name the files that they named then, which may since have changed."""
    return project_of(_kept_parts(root, captured.values), _values_path(root, captured.values))


class KeptProjects:
    """`project_as_it_was` for many versions, most of which share their values with others."""

    def __init__(self, root: Path, timing: Timing | None = None) -> None:
        """With today's `timing`, their phases have today's names."""
        self._root, self._timing, self._read = root, timing, dict[str, Project]()

    def of(self, captured: Captured) -> Project:
        if captured.values not in self._read:
            kept = project_as_it_was(self._root, captured)
            self._read[captured.values] = with_phases_named_as(kept, self._timing) if self._timing else kept
        return self._read[captured.values]


def scenarios_as_they_were(root: Path, captured: Captured) -> dict[str, Scenario]:
    """A capture of format 1 kept only its own."""
    name = captured.scenarios or captured.values
    kept = _kept_parts(root, name).get("scenarios", {})
    return {key: validate(Scenario, each, _values_path(root, name)) for key, each in kept.items()}


def _kept_parts(root: Path, name: str) -> dict[str, dict[str, Any]]:
    refuse_outside(root, [path := _values_path(root, name)])
    parts = validate(KeptValues, read_json(path), path).parts
    if hash_data(parts) != name:
        raise InputError("has been altered since it was recorded", path)
    return parts


def frozen_project(root: Path, captured: Captured) -> Project:
    """The project as it was captured. The assets in `captured.media` are read from their kept copies."""
    return with_kept_media(project_as_it_was(root, captured), captured)


def with_kept_media(project: Project, captured: Captured) -> Project:
    assets = {
        key: kept_asset(asset, captured.media[key]) if key in captured.media else asset
        for key, asset in project.assets.assets.items()
    }
    return replace(project, assets=project.assets.model_copy(update={"assets": assets}))


def kept_paths(root: Path, captured: Captured) -> list[Path]:
    """All that a version has in the kept folder."""
    folders = (root / _media_folder(content) for content in captured.media.values())
    return [*(_values_path(root, name) for name in (captured.values, captured.scenarios) if name), *folders]


def _within(root: Path, file: Path) -> str:
    """As it is named, not where links lead, so that an atlas finds its pages."""
    return os.path.relpath(file, root)


def _media_folder(content: str) -> str:
    return f"{FOLDER}/{KEPT}/{content[:_NAME_LENGTH]}"


def _values_path(root: Path, name: str) -> Path:
    return root / FOLDER / KEPT / f"{name[:_NAME_LENGTH]}.json"
