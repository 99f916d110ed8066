"""Settling `references` after git has merged, pulled or rebased. Nothing that either side has is lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from studio.base.errors import InputError
from studio.base.files import atomic_output, naming, remove, write_text
from studio.base.model import read_model
from studio.project.asset_files import refuse_outside
from studio.project.storage import file_text
from studio.references import store
from studio.references.git_merge.join_records import Joined, join
from studio.references.git_merge.move_captures import misplaced, move_captures
from studio.references.git_merge.record_copies import Copy, read_copies, unmerged_records
from studio.references.git_merge.renumbered_mentions import follow_renumbering
from studio.references.git_merge.repository import BASE, OURS, THEIRS, Repository
from studio.references.hashing import hash_data
from studio.references.kept_inputs import KEPT, kept_paths
from studio.references.record import FOLDER, Reference

_SPARE = ".winstage-merge"
"""Holds the merged records and the captures that move, so that a merge that is killed can be run again."""


class Merged(NamedTuple):
    references: list[Reference]
    """Those whose records were written."""
    remarks: list[str]
    """What was renumbered, and what a person should look at."""
    problems: list[InputError]


def merge_references(root: Path) -> Merged:
    """Git's index is only read. A state with a record that cannot be read is left as it is."""
    merged, git, spare = Merged([], [], []), Repository(root), root / FOLDER / _SPARE
    unmerged = git.unmerged()
    if not (unmerged or spare.parent.is_dir()):
        return merged
    with store.locked(root), naming(spare, "written"):
        store.own_folder(root, _SPARE)
        stages, states = unmerged_records(unmerged), defaultdict(list)
        for ref_id in sorted({*store.recorded_ids(root), *stages, *(p.stem for p in spare.glob("VIS-*"))}):
            states[ref_id.rpartition("-")[0]].append(ref_id)
        for ids in states.values():
            try:
                copies = [copy for ref_id in ids for copy in _copies(root, git, ref_id, stages.get(ref_id))]
                _settle(root, git, copies, merged)
            except InputError as error:
                merged.problems.append(error)
        _settle_kept(root, git, unmerged)
        if not any(spare.glob("VIS-*")):
            remove(spare)
    if others := [name for name in unmerged if not name.startswith(f"{FOLDER}/")]:
        merged.remarks.append(
            f"git also has conflicts outside {FOLDER}, for you to settle: {', '.join(others)}"
        )
    return merged


def _copies(root: Path, git: Repository, ref_id: str, stages: set[int] | None) -> Iterator[Copy]:
    if (
        stages
        or store.record_path(root, ref_id).parent.is_symlink()
        or store.record_path(root, ref_id).exists()
    ):
        yield from read_copies(root, git, ref_id, stages or set())
    if (interrupted := _spare_record(root, ref_id)).exists():
        yield Copy(read_model(Reference, interrupted))


def _spare_record(root: Path, ref_id: str) -> Path:
    return root / FOLDER / _SPARE / f"{ref_id}.json"


def _settle(root: Path, git: Repository, copies: list[Copy], merged: Merged) -> None:
    """The copies are all those of one state."""
    bases = [copy.record for copy in copies if copy.stage == BASE]
    copies = [copy for copy in copies if copy.stage != BASE]
    settled = {copy.record.id: copy.record for copy in copies if copy.settled}
    records = [copy.record for copy in copies]
    extra = set() if all(copy.settled for copy in copies) else misplaced(root, records)
    links = extra | {version.link for record in records for version in record.versions}
    joined = [
        each
        for each in join(records, bases, partial(_is_stray, root, links))
        if each.copies != [settled.get(each.reference.id)]
    ]
    for each in joined:
        write_text(_spare_record(root, each.reference.id), file_text(each.reference))
    merged.problems.extend(move_captures(root, git, joined, extra, root / FOLDER / _SPARE))
    merged.remarks.extend(dict.fromkeys(remark for each in joined for remark in _remarks(each)))
    merged.remarks.extend(follow_renumbering(root, git, _renamed(joined, copies)))
    vacated = {copy.id for each in joined for copy in each.copies} - {each.reference.id for each in joined}
    # New IDs go first, so that an unfinished merge still has a record that asks for it.
    for each in sorted(joined, key=lambda each: store.record_path(root, each.reference.id).exists()):
        numbering = hash_data([(version.link, str(version.at)) for version in each.reference.versions])
        merged.references.append(store.save(root, each.reference, numbering))
    for ref_id in vacated - {ref_id for ref_id, record in settled.items() if not _is_in(record, joined)}:
        remove(path := store.record_path(root, ref_id))
        with suppress(OSError):
            path.parent.rmdir()
    for record in records + [each.reference for each in joined]:
        remove(_spare_record(root, record.id))


def _is_in(record: Reference, joined: Sequence[Joined]) -> bool:
    return any(record is copy for each in joined for copy in each.copies)


def _is_stray(root: Path, links: set[str], name: str) -> bool:
    """Whether the disk has something by this name, an ID or an `ID/vN`, that no record accounts for."""
    path = root / FOLDER / name
    found = {*path.parent.glob(path.name), *path.parent.glob(f"{path.name}.*")}
    return bool(found - {root / link for link in links})


def _remarks(joined: Joined) -> Iterator[str]:
    reference = joined.reference
    now = {version.identity: version for version in reference.versions}
    for copy in joined.copies:
        if copy.id != reference.id:
            played = f" ({copy.versions[0].played or 'from outside'})"
            yield f"{copy.id}{played} is now {reference.id}"
        for version in copy.versions:
            number = now[version.identity].number
            if number != version.number:
                made = f"{version.at.astimezone():%Y-%m-%d %H:%M:%S}"
                yield f"{copy.id} v{version.number} of {made} is now {reference.id} v{number}"
            recipe = version.captured and version.captured.recipe
            if recipe and recipe.is_lettered and recipe.label == copy.id != reference.id:
                yield f"{reference.id} v{number} still shows {copy.id} in its picture"
    if len({copy.proves for copy in joined.copies if copy.proves and copy.proves in reference.proves}) > 1:
        yield f"{reference.id} has both sides' words for what it proves"


def _renamed(joined: Sequence[Joined], copies: list[Copy]) -> dict[int, dict[str, str]]:
    stages = {id(copy.record): copy.stage for copy in copies}
    renamed: dict[int, dict[str, str]] = defaultdict(dict)
    for each in joined:
        now = {version.identity: version.link for version in each.reference.versions}
        for copy in each.copies:
            names = {copy.id: each.reference.id} | {old.link: now[old.identity] for old in copy.versions}
            if changed := {old: new for old, new in names.items() if old != new}:
                renamed[stages[id(copy)]] |= changed
    return dict(renamed)


def _settle_kept(root: Path, git: Repository, unmerged: dict[str, set[int]]) -> None:
    """Files of one name there mean the same. One side may have pruned what the other has come to use."""
    for name, stages in unmerged.items():
        if name.startswith(f"{FOLDER}/{KEPT}/") and (sides := stages & {OURS, THEIRS}):
            refuse_outside(root, [path := root / name])
            if (content := git.read(f":{min(sides)}", name)) is not None and path.exists():
                with atomic_output(path) as whole:
                    whole.write_bytes(content)
    versions = (version for each in store.load_references(root).references for version in each.versions)
    used = {path for version in versions if version.captured for path in kept_paths(root, version.captured)}
    fetched = root / FOLDER / _SPARE / KEPT
    for path in (path for path in used if not path.exists()):
        refuse_outside(root, [path])
        name = path.relative_to(root).as_posix()
        remove(fetched)
        if any(git.extract(revision, name, fetched) for revision in git.revisions(name)):
            path.parent.mkdir(exist_ok=True)
            fetched.rename(path)
