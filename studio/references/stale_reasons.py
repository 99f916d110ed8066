"""Why a reference is stale, in words."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from studio.base.errors import InputError
from studio.base.plurals import abridged
from studio.project.clips.clip import LAYER_ORDER
from studio.project.edits import ABSENT
from studio.references.content_hashes import UNREADABLE
from studio.references.kept_inputs import as_first_named, frozen_project
from studio.references.project_values import ROW_ORDER, Difference
from studio.references.record import Reference, Version
from studio.references.since_capture import SinceCapture
from studio.references.staleness import Judge

_LONGEST_VALUE = 60
_MOST_KEYS = 3
_CHANGED = "has changed"
_OWNERS = {
    "clips": "clip",
    "presets": "preset",
    "scenarios": "scenario",
    "layers": "layer",
    "cues": "cue",
    "phases": "phase",
}
_UNSAID = ("config", "durations")


class Change(NamedTuple):
    where: str
    """Such as `preset coin_spill`."""
    words: str
    """Such as `gravityY 300 → 420`."""
    path: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.where}: {self.words}"


class Cause(NamedTuple):
    changes: list[Change]
    references: list[Reference]


def changes(judge: Judge, version: Version) -> list[Change]:
    """What differs now, among the values that the version uses. Empty just when it is current."""
    if version.captured is None or not judge.is_stale(version):
        return []
    try:
        since = SinceCapture(judge, version.captured)
        found = [in_words(judge, each) for each in since.evident or since.needed]
    except InputError as error:
        return [Change("its kept values", str(error))]
    return found or [Change("Winstage", "this release presents the same values differently")]


def changes_between(root: Path, older: Version, newer: Version) -> list[Change]:
    """The values that `older` uses and that differed by the time of `newer`."""
    return changes(Judge(root, frozen_project(root, newer.captured)), older) if newer.captured else []


def stale_by_cause(judge: Judge, references: Iterable[Reference]) -> list[Cause]:
    """Those whose current version is stale, grouped by the values that changed, largest group first."""
    causes: dict[frozenset[tuple[str, ...]], Cause] = {}
    for reference in references:
        if reference.current and (found := changes(judge, reference.current)):
            key = frozenset(change.path or (str(change),) for change in found)
            cause = causes.setdefault(key, Cause([], []))
            cause.changes.extend(change for change in found if change not in cause.changes)
            cause.references.append(reference)
    return sorted(causes.values(), key=lambda cause: -len(cause.references))


def in_words(judge: Judge, difference: Difference) -> Change:
    """For a difference from the judge's own project, whose files may be damaged."""
    change, asset = worded(difference), judge.project.assets.assets.get(difference.path[-1])
    is_lost = difference.path[0] == "assets" and asset and judge.contents.of(asset) == UNREADABLE
    return (
        change._replace(words=change.words.replace(_CHANGED, "is missing or damaged")) if is_lost else change
    )


def worded(difference: Difference) -> Change:
    path, old, new = difference
    if path[0] == "assets":
        if old is ABSENT or new is ABSENT:
            return Change(f"asset {path[-1]}", "added" if old is ABSENT else "removed", path)
        return Change(f"{new['kind']} {path[-1]}", f"{as_first_named(new['file'])} {_CHANGED}", path)
    if path[-1] == ROW_ORDER:
        return Change("timing", "the order of the cue rows has changed", path)
    if path[0] == "clips" and (words := _in_a_clip(path[2:], old, new)):
        return Change(f"clip {path[1]}", words, path)
    owner = next((index for index, step in enumerate(path[:-1][:2]) if step in _OWNERS), None)
    where = path[0] if owner is None else f"{_OWNERS[path[owner]]} {path[owner + 1]}"
    name = ".".join(step for step in path[1 if owner is None else owner + 2 :] if step not in _UNSAID)
    if not name:
        return Change(where, "added" if old is ABSENT else "removed", path)
    before, after = _value(old), _value(new)
    if max(len(before), len(after)) > _LONGEST_VALUE:
        return Change(where, f"its {name} changed", path)
    return Change(where, f"{name} {before} → {after}", path)


def _in_a_clip(path: tuple[str, ...], old: Any, new: Any) -> str:
    """Empty where the usual words will do."""
    match path:
        case (step,) if step == LAYER_ORDER:
            return "the order of its layers has changed"
        case (("layers" | "tracks" | "sounds" | "marks") as part, name) if ABSENT in (old, new):
            return f"{part[:-1]} {name} {'added' if old is ABSENT else 'removed'}"
        case ("tracks", name, ("keys" | "portrait") as side):
            said = _entries_changed(old, new, lambda key: f"key at {_value(key['ms'])} ms")
            return f"{name}{' in portrait' * (side == 'portrait')}, {said}"
        case ("sections",):
            return _entries_changed(old, new, lambda section: f"section {section['name']}")
    return ""


def _entries_changed(old: Any, new: Any, title: Callable[[dict[str, Any]], str]) -> str:
    before, after = (list[Any]() if each is ABSENT else each for each in (old, new))
    gone, come = (
        [each for each in before if each not in after],
        [each for each in after if each not in before],
    )
    if len(gone) != len(come):
        titles = [*map(title, gone)], [*map(title, come)]
        said = [f"{each} removed" for each in titles[0] if each not in titles[1]]
        said += [f"{each} added" for each in titles[1] if each not in titles[0]]
    else:
        said = [
            f"{title(one)}: {field} {_value(one.get(field, ABSENT))} → {_value(other.get(field, ABSENT))}"
            for one, other in zip(gone, come, strict=True)
            for field in one | other
            if one.get(field) != other.get(field)
        ]
    return abridged(said, _MOST_KEYS, "; ") or "their order has changed"


def _value(value: Any) -> str:
    if value is ABSENT:
        return "unset"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_value(each)}" for key, each in value.items()) + "}"
    return value if value and isinstance(value, str) else json.dumps(value, ensure_ascii=False)
