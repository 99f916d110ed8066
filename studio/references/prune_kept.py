"""Clearing from `references/kept` what no version uses, as after a reference's folder has been deleted.

It is never done unasked: a reference on another branch of the project may still need those files.
"""

from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, remove
from studio.project.asset_files import refuse_outside
from studio.references import store
from studio.references.kept_inputs import KEPT, kept_paths
from studio.references.record import FOLDER


def prune(root: Path, dry_run: bool = False) -> list[Path]:
    """Gives what is removed. A broken record raises `InputError`, since what it uses cannot be told."""
    refuse_outside(root, [folder := root / FOLDER / KEPT])
    if not folder.is_dir():
        return []
    with store.locked(root), naming(folder):
        references, broken = store.load_references(root)
        if broken:
            raise broken[0]
        captures = (version.captured for each in references for version in each.versions if version.captured)
        used = {path for captured in captures for path in kept_paths(root, captured)}
        unused = sorted(set(folder.iterdir()) - used)
        for path in () if dry_run else unused:
            remove(path)
            if path.exists():
                raise InputError("cannot be removed", path)
    return unused
