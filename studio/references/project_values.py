"""A project's values by path, to find where two projects differ and to move values between them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeAlias

from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.edits import ABSENT
from studio.project.project import FOLDERS, SINGLE_FILES, Project
from studio.references.kept_inputs import values_of

ROW_ORDER = "row_order"

Place: TypeAlias = tuple[str, ...]
"""A path as in `edited`, but a cue row goes by its id, so that adding one does not move the others."""


class Difference(NamedTuple):
    path: Place
    old: Any
    new: Any
    """Either may be `ABSENT`."""


IsEnough: TypeAlias = Callable[[list[Difference]], bool]


@dataclass(frozen=True, eq=False)
class Values:
    project: Project
    plain: Mapping[str, Any]

    @classmethod
    def of(cls, project: Project, scenario: str | None = None) -> Self:
        """With only the one scenario."""
        plain = values_of(project, scenario)
        rows = {row["id"]: row for row in plain["timing"]["cues"]}
        plain["timing"] |= {"cues": rows, ROW_ORDER: list(rows)}
        scenarios = {name: project.scenarios[name] for name in plain["scenarios"]}
        return cls(replace(project, scenarios=scenarios), plain)

    def __getitem__(self, path: Place) -> Any:
        value: Any = self.plain
        for step in path:
            value = value.get(step, ABSENT) if isinstance(value, dict) else ABSENT
        return value

    def differences(self, newer: "Values") -> list[Difference]:
        return list(_differences(self.plain, newer.plain, ()))

    def changed(self, changes: Mapping[Place, Any]) -> "Values":
        """Raises `InputError` if the result is no project."""
        plain, project = self.plain, self.project
        for path, value in changes.items():
            plain = _with_value(plain, path, value)
        for part in {path[0] for path in changes}:
            content: Any = plain[part]
            if part in FOLDERS:
                own = getattr(project, part)
                content = {
                    name: own[name] if each is self[part, name] else validate(FOLDERS[part], each)
                    for name, each in content.items()
                }
            else:
                content = validate(SINGLE_FILES[part][1], _listed(content) if part == "timing" else content)
            project = replace(project, **{part: content})
        project.check()
        return Values(project, plain)

    def undone(self, differences: Sequence[Difference]) -> "Values":
        return self.changed({each.path: each.old for each in differences})


def every_difference(then: Project, now: Project) -> list[Difference]:
    """Among the values alone: not the assets, and not the scenarios."""
    return [each for each in Values.of(then).differences(Values.of(now)) if each.path[0] != "assets"]


def fewest(every: list[Difference], *tests: IsEnough, known: Sequence[Difference] = ()) -> list[Difference]:
    """Enough to pass each test, with those `known` to be needed. Put cheap tests first."""
    needed = list(known)
    for is_enough in tests:
        paths = {each.path for each in needed}
        if (others := [each for each in every if each.path not in paths]) and not is_enough(needed):
            needed = needed + _thinned(others, needed, is_enough)
    paths = {each.path for each in needed}
    return [each for each in every if each.path in paths]


def _thinned(every: list[Difference], known: list[Difference], is_enough: IsEnough) -> list[Difference]:
    """Drops ever smaller runs. One may be free to go only once another has, as a row after its layer."""
    needed, size = every, max(len(every) // 3, 1)
    while needed:
        before = len(needed)
        for start in reversed(range(0, before, size)):
            if is_enough(known + (rest := needed[:start] + needed[start + size :])):
                needed = rest
        if size == 1 and (len(needed) == before or not any(map(_adds_or_removes, needed))):
            break
        size = max(min(size, len(needed)) // 3, 1)
    return needed


def _adds_or_removes(difference: Difference) -> bool:
    return difference.old is ABSENT or difference.new is ABSENT


def _with_value(holder: Any, path: Place, value: Any) -> Any:
    if not isinstance(holder, dict):
        raise InputError(f"there is nothing to hold {path[0]}")
    if len(path) > 1:
        value = _with_value(holder.get(path[0]), path[1:], value)
    if value is ABSENT:
        return {key: each for key, each in holder.items() if key != path[0]}
    return holder | {path[0]: value}


def _listed(timing: dict[str, Any]) -> dict[str, Any]:
    rows = timing["cues"]
    order = dict.fromkeys([*timing[ROW_ORDER], *rows])
    others = {key: value for key, value in timing.items() if key != ROW_ORDER}
    return others | {"cues": [rows[row] for row in order if row in rows]}


def _differences(old: Any, new: Any, path: Place) -> Iterator[Difference]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and not _is_one_value(path, old, new):
        for key in old | new:
            yield from _differences(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))
    else:
        yield Difference(path, old, new)


def _is_one_value(path: Place, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """An asset, a round, or a setting of an emitter that has changed its form."""
    if path[:1] in (("assets",), ("scenarios",)):
        return len(path) == 3
    return path[:1] == ("presets",) and len(path) > 3 and old.keys() != new.keys()
