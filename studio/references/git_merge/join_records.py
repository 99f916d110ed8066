"""Making one record of several copies. The result does not depend on which side of a merge each was on.

IDs and numbers are only names, which two clones may each have given. A version is known by its time and its
content, and a reference by its versions.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath
from typing import TypeAlias, TypeVar

from studio.base.errors import InputError
from studio.references.history import Decision, Entry, Resolution
from studio.references.record import FOLDER, Reference, Version

Key: TypeAlias = tuple[datetime, str]
"""Tells a version or an entry from every other, and sorts by time."""
Group: TypeAlias = list[Reference]
T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Joined:
    reference: Reference
    copies: Group


def join(
    copies: Iterable[Reference], bases: Sequence[Reference], is_taken: Callable[[str], bool]
) -> list[Joined]:
    """`copies` are of one state. `is_taken` says whether something else has an ID, or an `ID/vN`."""
    groups = _named(_grouped(sorted(copies, key=Reference.model_dump_json)), is_taken)
    versions = {ref_id: _versions(ref_id, group, bases, is_taken) for ref_id, group in groups.items()}
    histories = _histories(groups, versions)
    return [
        Joined(
            Reference(
                id=ref_id,
                state=group[0].state,
                proves=_proves(group, bases),
                versions=tuple(versions[ref_id].values()),
                history=histories[ref_id],
            ),
            group,
        )
        for ref_id, group in sorted(groups.items())
    ]


def _keys(group: Iterable[Reference]) -> set[Key]:
    return {version.identity for copy in group for version in copy.versions}


def _claims(group: Group) -> list[str]:
    """The highest first, since it is the one that an earlier merge gave."""
    return sorted({copy.id for copy in group}, key=lambda ref_id: (len(ref_id), ref_id), reverse=True)


def _subjects(group: Group) -> set[str]:
    versions = (version for copy in group for version in copy.versions)
    return {each.captured.recipe.subject if each.captured else each.sha256 for each in versions}


def _grouped(copies: list[Reference]) -> list[Group]:
    """Copies are of one reference if they share a version, or if they took one ID for the same thing."""

    def gathered(groups: list[Group], belong: Callable[[Group, Group], object]) -> list[Group]:
        found: list[Group] = []
        for group in groups:
            kin = [other for other in found if belong(group, other)]
            found = [other for other in found if other not in kin]
            found.append([copy for each in (*kin, group) for copy in each])
        return found

    groups = gathered([[copy] for copy in copies], lambda one, other: _keys(one) & _keys(other))
    return gathered(
        groups, lambda one, other: _claims(one)[0] == _claims(other)[0] and _subjects(one) & _subjects(other)
    )


def _named(groups: list[Group], is_taken: Callable[[str], bool]) -> dict[str, Group]:
    """The older keeps a contested ID. A placeholder is filled by whatever has its ID."""
    named: dict[str, Group] = {}
    waiting = sorted(filter(_keys, groups), key=lambda group: min(_keys(group)))
    for choices in (1, None):
        for group in list(waiting):
            if free := [ref_id for ref_id in _claims(group)[:choices] if ref_id not in named]:
                named[free[0]] = group
                waiting.remove(group)
    for group in groups:
        if not _keys(group):
            named.setdefault(group[0].id, []).extend(group)
    for group in waiting:
        prefix, _, last = _claims([copy for each in groups for copy in each])[0].rpartition("-")
        fresh = (f"{prefix}-{number:02}" for number in count(int(last) + 1))
        named[next(each for each in fresh if each not in named and not is_taken(each))] = group
    return named


def _versions(
    ref_id: str, group: Group, bases: Sequence[Reference], is_taken: Callable[[str], bool]
) -> dict[Key, Version]:
    """In order of time, so that the last is still the newest."""
    alike = defaultdict(list)
    for version in (version for copy in group for version in copy.versions):
        alike[version.identity].append(version)
    types_before = {version.identity: version.type for base in bases for version in base.versions}
    joined, number = {}, 0
    for key in _interleaved([[each.identity for each in copy.versions] for copy in group]):
        version = max(alike[key], key=lambda each: each.number)
        number, file = max(number + 1, version.number), version.file
        while number != version.number and is_taken(f"{ref_id}/v{number}"):
            number += 1
        if file and (number, PurePosixPath(file).parent.name) != (version.number, ref_id):
            file = f"{FOLDER}/{ref_id}/v{number}{PurePosixPath(file).suffix}"
        kind = _edited({each.type for each in alike[key]}, [types_before.get(key)])
        joined[key] = version.model_copy(update={"number": number, "file": file, "type": min(kind)})
    return joined


def _histories(
    groups: dict[str, Group], versions: dict[str, dict[Key, Version]]
) -> dict[str, tuple[Entry, ...]]:
    """Each entry follows its capture, even if git has put it into another capture's record."""
    entries: dict[Key, tuple[str, Entry]] = {}
    strays: dict[Key, tuple[str, Entry]] = {}
    orders = []
    for ref_id, copy in ((ref_id, copy) for ref_id, group in groups.items() for copy in group):
        numbers = {each.number: versions[ref_id][each.identity].number for each in copy.versions}
        about = {(each.number, each.sha256): versions[ref_id][each.identity] for each in copy.versions}
        orders.append(keys := _entry_keys(copy.history))
        for key, entry in zip(keys, copy.history, strict=True):
            if (version := about.get((entry.version, entry.sha256))) is None:
                strays[key] = ref_id, entry
                continue
            moved = _renumbered(entry, numbers | {entry.version: version.number})
            home, known = entries.get(key, (ref_id, moved))
            entries[key] = home, _agreed(known, moved) if home == ref_id else known
    for key in strays.keys() - entries.keys():
        entries[key] = _rehomed(*strays[key], versions)
    ordered = [entries[key] for key in _interleaved(orders)]
    return {ref_id: tuple(entry for home, entry in ordered if home == ref_id) for ref_id in groups}


def _entry_keys(history: Sequence[Entry]) -> list[Key]:
    """Two clones may import one review under two spellings of a name."""
    keys, repeats = [], Counter[str]()
    for entry in history:
        loose = {"version", "offered", "seen"} | (set() if isinstance(entry, Resolution) else {"by"})
        repeats[said := entry.model_dump_json(exclude=loose)] += 1
        keys.append((entry.at, f"{said} {repeats[said]}"))
    return keys


def _renumbered(entry: Entry, numbers: dict[int, int]) -> Entry:
    changes: dict[str, object] = {"version": numbers[entry.version]}
    if isinstance(entry, Decision):
        changes["offered"] = tuple(sorted(numbers[each] for each in entry.offered if each in numbers))
    return entry.model_copy(update=changes)


def _agreed(entry: Entry, twin: Entry) -> Entry:
    """Outside the markers, an entry is in both sides' text, and its numbers could be either side's."""
    if not (isinstance(entry, Decision) and isinstance(twin, Decision)):
        return entry
    offered = tuple(each for each in entry.offered if each in (entry.version, *twin.offered))
    return entry.model_copy(update={"offered": offered, "seen": tuple(dict.fromkeys(entry.seen + twin.seen))})


def _rehomed(ref_id: str, entry: Entry, versions: dict[str, dict[Key, Version]]) -> tuple[str, Entry]:
    for home in (ref_id, *versions):
        for version in versions[home].values():
            if version.sha256 == entry.sha256:
                return home, _renumbered(entry, {entry.version: version.number})
    raise InputError(f"the {entry.kind} by {entry.by} is about a capture that neither side has", ref_id)


def _proves(group: Group, bases: Sequence[Reference]) -> str:
    """Where each side has written its own, both are kept."""
    keys, ids = _keys(group), _claims(group)
    before = [each.proves for each in bases if (_keys([each]) & keys if each.versions else each.id in ids)]
    texts = sorted(_edited({copy.proves for copy in group}, before), key=lambda text: (-len(text), text))
    joined = texts[0]
    for paragraph in (paragraph for text in texts[1:] for paragraph in text.split("\n\n")):
        if paragraph and paragraph not in joined.split("\n\n"):
            joined += f"\n\n{paragraph}"
    return joined


def _edited(values: set[T], before: Collection[object]) -> set[T]:
    return {value for value in values if value not in before} or values


def _interleaved(orders: list[list[Key]]) -> list[Key]:
    """By time, except that what one copy has in order stays in order: clocks differ."""
    queues = [deque(dict.fromkeys(order)) for order in orders]
    behind = Counter(key for queue in queues for key in list(queue)[1:])
    done: dict[Key, None] = {}
    while heads := [queue[0] for queue in queues if queue]:
        done[min(heads, key=lambda key: (behind[key] > 0, key))] = None
        for queue in queues:
            while queue and queue[0] in done:
                queue.popleft()
                if queue:
                    behind[queue[0]] -= 1
    return list(done)
