"""The art and sounds that imports have left in a project, and that nothing uses any more."""

from collections.abc import Iterable
from pathlib import Path

from studio.base.accents import as_on_disk
from studio.base.files import identity, naming
from studio.project.asset_files import Source, is_inside
from studio.project.intake.importing import HOMES
from studio.project.intake.sources import SUFFIXES
from studio.project.project import Project


def unused_files(root: Path, projects: Iterable[Project]) -> list[Path]:
    """Those that none of `projects` uses. Raises `InputError` if an asset's files cannot be listed.

    References keep copies of their own. A kind of file that cannot be imported, such as a PSD, is left alone.
    """
    used = []
    with naming(root):
        for project in projects:
            for asset in project.assets.assets.values():
                used += Source.of(root, asset).files()
            used += [as_on_disk(root, each.file) for each in project.layout.underlays.values()]
        identities = set(map(identity, used))
        found = (path for home in {*HOMES.values()} for path in (root / home).rglob("[!.]*"))
        return sorted(
            path
            for path in found
            if path.suffix.lower() in SUFFIXES
            and path.is_file()
            and is_inside(root, path)
            and identity(path) not in identities
        )
