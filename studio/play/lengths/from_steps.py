"""Each phase's length, from its steps."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from studio.base.time import Ticks
from studio.play.lengths.cases import Case, Length
from studio.play.lengths.other_steps import OtherSteps
from studio.play.lengths.reckoning import NO_TIME, Reckoner, Times
from studio.play.lengths.routes import Route, Routes
from studio.project.branches import reachable_steps
from studio.project.clips.timing import COUNTED
from studio.project.flow.common import BUILT_IN_PHASES, PAUSE
from studio.project.flow.facts import Facts
from studio.project.flow.steps import PhaseStep
from studio.project.flow.values import StepFault
from studio.project.project import Project


class Lengths(NamedTuple):
    normal: Length
    fast: Length
    portrait: Length

    @classmethod
    def of(
        cls,
        cases: Sequence[tuple[Times, str]],
        added: Sequence[tuple[Times, str]] = (),
        leave: Times = NO_TIME,
        moving_marks: Iterable[str] = (),
        sure_marks: dict[str, Ticks] | None = None,
    ) -> "Lengths":
        marks = tuple(moving_marks), sure_marks or {}
        return cls(
            *(
                Length((*_cases(cases, n, False), *_cases(added, n, True)), leave[n], *marks)
                for n in range(len(leave))
            )
        )


def _cases(found: Sequence[tuple[Times, str]], variant: int, added: bool) -> list[Case]:
    return [Case(times[variant], when, added) for times, when in found]


class _WithoutBigWins(Facts):
    def verdict(self, condition: object) -> bool | None:
        needs_one = isinstance(condition, str) and any(
            each.strip().startswith("is_big(") for each in condition.split(" and ") if " or " not in condition
        )
        return False if needs_one else super().verdict(condition)


def reckoned_lengths(project: Project) -> dict[str, Lengths]:
    """Of one pass. A phase is left out if only a round can say how long it takes."""
    reckoner = Reckoner(project)
    others, found = OtherSteps(reckoner), {}
    for name, spec in BUILT_IN_PHASES.items():
        own = [key for key in spec.durations if key != PAUSE][:1]
        found[name] = Lengths.of([(reckoner.times(key, name), "") for key in own])
    reachable = {path for path, _ in reachable_steps(project)}
    with_any_win = {path for path, _ in reachable_steps(project, _WithoutBigWins(project.facts()))}
    sites: dict[str, list[tuple[bool, bool, PhaseStep]]] = {}
    for path, step in others.phases:
        if step.phase not in found:
            sites.setdefault(step.phase, []).append((path in reachable, path not in with_any_win, step))
    for name, spec in project.vocabulary.phases.items():
        own_sites = [each for each in sites.get(name, ()) if each[0]] or sites.get(name, [])
        with suppress(StepFault):
            if name not in found:
                each = [Routes(reckoner, step, others, is_big) for _, is_big, step in own_sites]
                found[name] = _merged(each, spec.waits)
    return found


def _merged(sites: Sequence[Routes], waits: bool) -> Lengths:
    routes = [route for site in sites for route in site.routes] or [Route()]
    added = [*dict.fromkeys(each for site in sites for each in site.added)]
    labels: dict[Times, list[str]] = {}
    for route in routes:
        labels.setdefault(route.times, []).append(" ".join(route.labels))
    cases = [(times, "" if "" in own else ", or ".join(dict.fromkeys(own))) for times, own in labels.items()]
    if len(cases) > 1:
        cases = [(times, label or "otherwise") for times, label in cases]
    elif not any(cases[0][0]) and (added or waits):
        cases = []
    elif not added:
        cases = [(cases[0][0], "")]
    moving, sure = [], {}
    for name in dict.fromkeys(name for route in routes for name, _ in route.marks):
        comings = {tuple(time for each, time in route.marks if each == name) for route in routes}
        firsts = {each[0] for each in comings if each}
        if len(firsts) > 1 or None in firsts:
            moving.append(name)
        elif len(comings) == 1 and name != COUNTED and len(times := comings.pop()) == 1 and not waits:
            sure[name] = times[0] or 0
    return Lengths.of(cases, added, min(route.leave for route in routes), moving, sure)
