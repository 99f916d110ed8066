"""Putting each capture where its merged record says. A capture is found by its hash, wherever it is."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, remove
from studio.project.asset_files import refuse_outside
from studio.references.add_version import copy_capture
from studio.references.git_merge.join_records import Joined
from studio.references.git_merge.repository import Repository
from studio.references.hashing import hash_capture
from studio.references.record import FOLDER, Reference, Version
from studio.references.store import own_folder


def misplaced(root: Path, records: Sequence[Reference]) -> set[str]:
    """Captures that git, guessing at renames, has put where no record has them."""
    versions = [version for record in records for version in record.versions]
    paths = (path for ref_id in {each.id for each in records} for path in (root / FOLDER / ref_id).glob("v*"))
    links = {path.relative_to(root).as_posix() for path in paths if re.fullmatch(r"v\d+", path.stem)}
    known = {version.sha256 for version in versions}
    return {link for link in links - {each.link for each in versions} if _hash(root, root / link) in known}


def move_captures(
    root: Path, git: Repository, joined: Sequence[Joined], extra: set[str], spare: Path
) -> list[InputError]:
    """Nothing is replaced until `spare` has a copy of all that moves. Gives the captures that are nowhere."""
    before = [version for each in joined for copy in each.copies for version in copy.versions if version.file]
    after = {version.link: version for each in joined for version in each.reference.versions if version.file}
    refuse_outside(root, [root / version.link for version in (*before, *after.values())])
    held = {
        link: _hash(root, root / link) for link in {*after, *extra, *(version.link for version in before)}
    }
    moves = {link: version for link, version in after.items() if held[link] != version.sha256}
    lost = {
        link: list(_links(before, version))
        for link, version in moves.items()
        if not _set_aside(root, git, version, list(_links(before, version)), held, spare)
    }
    known = {version.sha256 for version in after.values()}
    # Such as two sides' screenshots mixed in one folder, which may be all that is left of one of them.
    doubtful = {old for olds in lost.values() for old in olds if held[old] and held[old] not in known}
    for link in sorted(held.keys() - (after.keys() - moves.keys())):
        with naming(path := root / link, "written"):
            if link not in doubtful:
                remove(path)
            elif link in moves and link not in lost:
                path.rename(path.with_name(f"{path.name}.orig"))
            if link in moves and link not in lost:
                own_folder(root, path.parent.name)
                copy_capture(_spare_path(spare, moves[link]), path)
    cause = "is not in this folder or in git; copy it here from the clone that has it as"
    return [InputError(f"{cause} {olds[0]}", root / link) for link, olds in lost.items()]


def _links(before: list[Version], version: Version) -> Iterator[str]:
    return iter(dict.fromkeys(each.link for each in before if each.identity == version.identity))


def _spare_path(spare: Path, version: Version) -> Path:
    return spare / f"{version.sha256[:20]}{Path(version.link).suffix}"


def _set_aside(
    root: Path, git: Repository, version: Version, links: list[str], held: dict[str, str], spare: Path
) -> bool:
    target = _spare_path(spare, version)
    if _hash(root, target) == version.sha256:
        return True
    remove(target)
    if source := next((link for link, found in held.items() if found == version.sha256), None):
        copy_capture(root / source, target)
        return True
    for link in links:
        for revision in git.revisions(link):
            if git.extract(revision, link, target) and _hash(root, target) == version.sha256:
                return True
            remove(target)
    return False


def _hash(root: Path, path: Path) -> str:
    with suppress(InputError):
        return hash_capture(root, path)
    return ""
