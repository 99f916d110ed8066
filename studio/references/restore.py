"""Bringing a version's values back into the project, which also applies a chosen option."""

from typing import Any

from studio.base.errors import InputError
from studio.project.assets import Asset
from studio.project.edits import ABSENT, Changes, ValuePath, edited, value_at
from studio.project.intake.importing import copy_into_project
from studio.project.project import FOLDERS
from studio.references.content_hashes import asset_files
from studio.references.kept_inputs import kept_asset, project_as_it_was
from studio.references.record import Captured, Version
from studio.references.since_capture import SinceCapture
from studio.references.staleness import Judge


def restore(judge: Judge, version: Version) -> Changes:
    """One edit of `judge.project` that makes the version current, and leaves all other work alone.

    A picture or sound that has since been saved over is copied back in under a new name.
    """
    if (captured := version.captured) is None:
        raise InputError("was not captured by the studio, so it has no values to restore", version.link)
    if not judge.is_stale(version):
        return {}
    since = SinceCapture(judge, captured)
    restored = since.undone(since.needed)
    if not judge.shows(restored, captured):
        cause = "cannot be brought back: its kept media are damaged, or this Winstage presents it differently"
        raise InputError(cause, version.link)
    edit: dict[ValuePath, Any] = {}
    for path, old, _ in since.needed:
        if path[0] != "assets":
            file = path[: 2 if path[0] in FOLDERS else 1]
            edit[file] = value_at(restored, file)
        else:
            edit[path] = _asset(judge, captured, path[-1]) if old is not ABSENT else ABSENT
    edited(judge.project, edit)
    return edit


def _asset(judge: Judge, captured: Captured, key: str) -> Asset:
    asset = project_as_it_was(judge.root, captured).assets.assets[key]
    if key not in captured.media or judge.contents.of(asset) == captured.media[key]:
        return asset
    kept = kept_asset(asset, captured.media[key])
    is_frames = (judge.root / kept.file).is_dir()
    copies = copy_into_project(
        judge.root,
        asset_files(judge.root, kept),
        "sounds" if asset.kind == "sound" else "art",
        as_folder=key if is_frames else "",
    )
    file = copies[0].rpartition("/")[0] if is_frames else copies[0]
    named = {"image": asset.image and copies[-1], "atlas": asset.atlas and copies[1]}
    return asset.model_copy(update={"file": file, **named})
