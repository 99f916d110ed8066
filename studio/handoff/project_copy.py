"""The pack's `project` folder: all of its values, with the files as the artist made them."""

import json
import wave
from collections.abc import Mapping
from dataclasses import replace
from os.path import relpath
from pathlib import Path

from studio.art.images import to_image
from studio.art.placeholder import placeholder
from studio.audio.samples import SAMPLE_RATE
from studio.handoff.pack_contents import is_kept
from studio.handoff.pack_files import copy_file, write_file
from studio.project.assets import LABEL_FONT, Asset
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.project.storage import file_text
from studio.references.content_hashes import Contents, asset_files
from studio.references.kept_inputs import as_first_named
from studio.skeletons.facts import Facts

FOLDER = "project"
_BLANK_FONT = """<font><info size="16"/><common lineHeight="16"/>
<pages><page id="0" file="picture.png"/></pages>
<chars><char id="32" x="0" y="0" width="0" height="0" xadvance="8"/></chars></font>
"""
_PLACEHOLDERS = {
    "picture": "placeholders/picture.png",
    "font": "placeholders/font.xml",
    "sound": "placeholders/sound.wav",
}


def write_project(
    root: Path, project: Project, scenarios: Mapping[str, Scenario], folder: Path, is_draft: bool
) -> Project:
    """It gives the copy. Only a draft has what the game does not use."""
    contents, assets = Contents(root), {}
    for key, asset in (project.assets.assets if is_draft else project.used_assets()).items():
        if is_kept(project, key):
            assets[key] = _copy(root, asset, folder, f"media/{contents.of(asset)[:8]}")
        elif asset.facts:
            assets[key] = _blank_skeleton(asset.facts, folder)
        elif key != LABEL_FONT:
            assets[key] = Asset(kind=asset.kind, file=_PLACEHOLDERS[asset.kind])
    if any(asset.file.startswith("placeholders/") for asset in assets.values()):
        _write_placeholders(folder)
    playing = project.every_emitter().values()
    copy = replace(
        project,
        assets=project.assets.model_copy(update={"assets": assets}),
        layout=project.layout.model_copy(update={"underlays": {}}),
        presets={name: each for name, each in project.presets.items() if is_draft or name in playing},
        scenarios=scenarios,
    )
    for file, content in copy.files().items():
        write_file(folder / file, file_text(content))
    return copy


def _copy(root: Path, asset: Asset, folder: Path, home: str) -> Asset:
    """A folder of its own, since two assets may have been approved with different files of one name."""

    def place(file: str) -> str:
        return f"{home}/{as_first_named(file)}"

    for file in asset_files(root, asset):
        copy_file(file, folder / place(Path(relpath(file, root)).as_posix()))
    return asset.moved(place)


def _blank_skeleton(facts: Facts, folder: Path) -> Asset:
    """It shows nothing. Its facts stay for good, since rows and sounds hang on its events."""
    file, atlas = f"placeholders/skeleton-{facts.version}.json", "placeholders/skeleton.atlas"
    write_file(folder / file, json.dumps({"skeleton": {"spine": facts.version}, "bones": [{"name": "root"}]}))
    write_file(folder / atlas, "picture.png\nsize:128,128\n")
    return Asset(kind="skeleton", file=file, atlas=atlas, facts=facts.model_copy(update={"digest": ""}))


def _write_placeholders(folder: Path) -> None:
    write_file(folder / _PLACEHOLDERS["font"], _BLANK_FONT)
    to_image(placeholder("not approved", 128, 128).pixels).save(folder / _PLACEHOLDERS["picture"])
    with wave.open(str(folder / _PLACEHOLDERS["sound"]), "wb") as silence:
        silence.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        silence.writeframes(bytes(SAMPLE_RATE // 50))
