"""The values in which a project differs from what it was, and which of them a capture depends on."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from studio.base.errors import InputError
from studio.project.edits import ABSENT
from studio.project.project import Project
from studio.references.kept import frozen_project, project_of, values_of
from studio.references.record import Captured
from studio.references.staleness import Judge

ROW_ORDER = "row_order"


class Difference(NamedTuple):
    path: tuple[str, ...]
    """As in `edited`, but a cue row goes by its id."""
    old: Any
    new: Any
    """Either may be `ABSENT`."""


class Comparison:
    """`differences` are those that matter: with them undone, and no others, the capture comes back."""

    def __init__(self, judge: Judge, captured: Captured) -> None:
        self._judge, self._recipe = judge, captured.recipe
        scenario = captured.recipe.replay.scenario
        self._now = _keyed(values_of(judge.with_its_round(captured), scenario))
        then = _keyed(values_of(frozen_project(judge.root, captured), scenario))
        for key, asset in judge.project.assets.assets.items():
            if key not in captured.media or captured.media[key] == judge.contents.of(asset):
                then["assets"]["assets"][key] = self._now["assets"]["assets"][key]
        every = list(_differences(then, self._now, ()))
        wanted = self._digest(every)
        self.differences = _needed(every, lambda undone: self._digest(undone) == wanted)

    def undone(self, differences: Sequence[Difference]) -> Project:
        """Today's project, with only the capture's scenario, and with these values as they were."""
        values = deepcopy(self._now)
        for path, old, _ in differences:
            holder = values
            for step in path[:-1]:
                holder = holder[step]
            if old is ABSENT:
                del holder[path[-1]]
            else:
                holder[path[-1]] = old
        timing = values["timing"]
        order = dict.fromkeys([*timing.pop(ROW_ORDER), *timing["cues"]])
        timing["cues"] = [timing["cues"][row] for row in order if row in timing["cues"]]
        return project_of(values)

    def _digest(self, undone: Sequence[Difference]) -> str | None:
        try:
            return self._judge.fingerprint(self.undone(undone), self._recipe)
        except InputError:
            return None


def every_difference(then: Project, now: Project) -> list[Difference]:
    """Among the values alone: not the assets, and not the scenarios."""
    no_assets: dict[str, Any] = {"assets": {}}
    old, new = (_keyed(values_of(each, None)) | no_assets for each in (then, now))
    return list(_differences(old, new, ()))


def _keyed(values: dict[str, Any]) -> dict[str, Any]:
    """Rows by id, so that adding one does not change all that follow it."""
    rows = {row["id"]: row for row in values["timing"]["cues"]}
    values["timing"] |= {"cues": rows, ROW_ORDER: list(rows)}
    return values


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict) and not _is_one_value(path, old, new):
        for key in old | new:
            yield from _differences(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))
    elif old != new:
        yield Difference(path, old, new)


def _is_one_value(path: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]) -> bool:
    """An asset, a round, or a setting of an emitter that has changed its form."""
    if path[:1] in (("assets",), ("scenarios",)):
        return len(path) == 3
    return path[:1] == ("presets",) and len(path) > 3 and old.keys() != new.keys()


def _needed(every: list[Difference], is_enough: Callable[[list[Difference]], bool]) -> list[Difference]:
    """Drops ever smaller runs. One may be free to go only once another has, as a row after its layer."""
    needed, size = every, len(every)
    while needed:
        before = len(needed)
        for start in reversed(range(0, before, size)):
            if is_enough(rest := needed[:start] + needed[start + size :]):
                needed = rest
        if size == 1 and len(needed) == before:
            break
        size = max(min(size, len(needed)) // 2, 1)
    return needed
