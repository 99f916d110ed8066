"""Keeps what a project knows of its skeletons in step with their files."""

from contextlib import suppress
from pathlib import Path

from studio.base.errors import InputError
from studio.project.asset_files import Source, refuse_outside
from studio.project.edits import Changes, ValuePath
from studio.project.media import Media
from studio.project.project import Project
from studio.skeletons.files import digest_of


def changed_skeletons(project: Project, root: Path) -> list[str]:
    """Those whose files have been saved over. It takes no runtime to tell."""
    keys = []
    for key, asset in project.assets.assets.items():
        if asset.facts and asset.facts.digest and (source := Source.of(root, asset)).atlas:
            with suppress(InputError):  # It is reported as it is read.
                refuse_outside(root, source.named)
                keys += [key] * (digest_of(source.path, source.atlas) != asset.facts.digest)
    return keys


def fresh_facts(project: Project, media: Media) -> Changes:
    """For those that have changed, and that this user can pose."""
    rigs = {key: media.rig(key) for key in changed_skeletons(project, media.root)}
    changes: dict[ValuePath, object] = {}
    for key, rig in rigs.items():
        with suppress(InputError):  # The rig keeps it as its obstacle.
            if rig and rig.facts != project.assets.assets[key].facts:
                changes["assets", "assets", key, "facts"] = rig.facts
    return changes
