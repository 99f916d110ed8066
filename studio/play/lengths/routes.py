"""The ways through a phase's steps, and how long each takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from studio.base.time import Ticks
from studio.play.lengths.clips import ClipLength
from studio.play.lengths.other_steps import OtherSteps
from studio.play.lengths.reckoning import NO_TIME, Known, Reckoner, Times, alternatives
from studio.project.flow.expression import compiled
from studio.project.flow.parts.spec import Lasts
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    Arm,
    CallStep,
    ChooseStep,
    ClipStep,
    EachStep,
    EventsStep,
    MarkStep,
    PhaseStep,
    RepeatStep,
    SetStep,
    Steps,
    WaitStep,
)
from studio.project.flow.values import StepFault

_MOST_ROUTES, _MOST_STEPS, _DEEPEST = 32, 2000, 30
_QUALIFYING = ("for", "if", "when", "with", "without", "after", "before", "in", "on", "at", "unless")


@dataclass(frozen=True)
class Route:
    times: Times = NO_TIME
    labels: tuple[str, ...] = ()
    leave: Times = NO_TIME
    marks: tuple[tuple[str, Ticks | None], ...] = ()
    """At normal speed. None where the round decides when, or how often."""
    known: Known = field(default_factory=dict)
    decided: Mapping[str, bool] = field(default_factory=dict)
    has_grown: bool = False
    """Something that the round counts has come before this point."""

    def after(self, times: Times, label: str = "") -> "Route":
        labels = (*self.labels, label) if label and label not in self.labels else self.labels
        return replace(self, times=self.times.plus(times), labels=labels)

    def marked(self, name: str, offset: Ticks | None = 0) -> "Route":
        time = None if offset is None or self.has_grown else self.times.normal + offset
        return replace(self, marks=(*self.marks, (name, time)))


def _qualifier(label: str) -> str:
    """A label that can follow a length in a sentence, such as `after a big win`."""
    return label if label.partition(" ")[0] in _QUALIFYING else ""


def _condition(label: str, condition: object) -> str:
    return _qualifier(label) or (f"if {label or condition}" if label or condition is not True else "")


class Routes:
    """Of one phase step. Raises `StepFault` if only a round can say how long it takes."""

    def __init__(self, reckoner: Reckoner, phase: PhaseStep, others: OtherSteps, is_always_big: bool) -> None:
        self._reckoner, self._phase, self._others = reckoner, phase.phase, others
        self._outline, self._is_always_big = reckoner.project.outline, is_always_big
        self._steps_left, self._depth = _MOST_STEPS, 0
        self.added: list[tuple[Times, str]] = []
        """What comes on top, once for each of something that the round counts."""
        self.routes = self._through(phase.steps, self._set([Route()], phase.given, ""))

    def _through(self, steps: Steps, routes: list[Route]) -> list[Route]:
        self._depth += 1
        for step in steps:
            self._steps_left -= len(routes)
            if self._steps_left < 0 or self._depth > _DEEPEST or len(routes) > _MOST_ROUTES:
                raise StepFault("it has too many ways through")
            routes = [each for route in routes for each in self._if_it_holds(step, route)]
        self._depth -= 1
        return routes

    def _if_it_holds(self, step: AnyStep, route: Route) -> list[Route]:
        if step.when is True:
            return self._step(step, route)
        return self._fork([(step, partial(self._step, step))], route)

    def _decide(self, route: Route, condition: object, holds: bool) -> Route | None:
        """None if that cannot be, on this route."""
        verdict = self._reckoner.verdict(condition)
        if (verdict := route.decided.get(str(condition)) if verdict is None else verdict) is not None:
            return route if verdict == holds else None
        return replace(route, decided={**route.decided, str(condition): holds})

    def _fork(
        self, arms: Sequence[tuple[AnyStep | Arm, Callable[[Route], list[Route]]]], route: Route
    ) -> list[Route]:
        found, rest = list[Route](), [route]
        for arm, follow in arms:
            if rest and (taken := self._decide(rest[0], arm.when, True)):
                is_open = self._reckoner.verdict(arm.when) is None or len(arms) > 1
                found += follow(taken.after(NO_TIME, _condition(arm.about, arm.when) * is_open))
            rest = [*filter(None, (self._decide(each, arm.when, False) for each in rest))]
        found += rest
        if len({(each.times, each.leave, repr(each.known)) for each in found}) > 1:
            return found
        # They take equally long, so only the marks can tell them apart.
        own = [each.marks[len(route.marks) :] for each in found]
        marks = own[0] if len({*own}) == 1 else tuple(dict.fromkeys(mark for each in own for mark in each))
        marks += tuple((name, None) for name, _ in marks if len({*own}) > 1)
        has_grown = any(each.has_grown for each in found)
        same = replace(found[0], labels=route.labels, decided=route.decided, has_grown=has_grown)
        return [replace(same, marks=route.marks + marks)]

    def _sides(self, route: Route, expression: object, about: str) -> Iterator[tuple[Route, object]]:
        for side, conditions in alternatives(expression):
            taken: Route | None = route
            for condition, holds in conditions:
                is_new = taken and condition not in taken.decided
                if (taken := taken and self._decide(taken, condition, holds)) and holds and is_new:
                    taken = taken.after(NO_TIME, _qualifier(about) or f"if {condition}")
            if taken:
                yield taken, side

    def _lengths(
        self, route: Route, written: Mapping[str, object], about: str, phase: str = ""
    ) -> list[tuple[Route, dict[str, Times]]]:
        found: list[tuple[Route, dict[str, Times]]] = [(route, {})]
        for name, expression in written.items():
            found = [
                (taken, so_far | {name: self._reckoner.times(side, phase or self._phase, taken.known)})
                for each, so_far in found
                for taken, side in self._sides(each, expression, about)
            ]
            if len(found) > _MOST_ROUTES:
                raise StepFault("it has too many ways through")
        return [(each.after(NO_TIME, _qualifier(about) * (len(found) == 1)), own) for each, own in found]

    def _set(self, routes: list[Route], values: Mapping[str, object], about: str) -> list[Route]:
        for name, expression in values.items():
            routes = [each for route in routes for each in self._assigned(route, name, expression, about)]
        return routes

    def _assigned(self, route: Route, name: str, expression: object, about: str) -> list[Route]:
        decided = {text: each for text, each in route.decided.items() if name not in compiled(text).reads}
        if name in self._others.in_lengths:
            with suppress(StepFault):
                return [
                    replace(
                        each, known={**each.known, name: self._reckoner.values(side, self._phase, each.known)}
                    )
                    for each, side in self._sides(replace(route, decided=decided), expression, about)
                ]
        return [replace(route, decided=decided, known={k: v for k, v in route.known.items() if k != name})]

    def _step(self, step: AnyStep, route: Route) -> list[Route]:
        match step:
            case WaitStep():
                return [
                    each.after(own[""]) for each, own in self._lengths(route, {"": step.wait}, step.about)
                ]
            case ClipStep(waits=True):
                return [*self._clip(step, route)]
            case ActionStep() if not self._outline.misfit(step):
                return [*self._action(step, route)]
            case MarkStep():
                return [route.marked(step.mark)]
            case SetStep():
                return self._set([route], step.set, step.about)
            case ChooseStep():
                return self._fork([(arm, partial(self._arm, arm)) for arm in step.choose], route)
            case EachStep():
                return [self._each(step, route)]
            case CallStep():
                routes = self._set([route], step.given, "")
                for _, routine in self._outline.called_by(step):
                    routes = self._through(routine.steps, routes)
                return [
                    replace(each, known=_restored(each.known, route.known, step.given)) for each in routes
                ]
            case PhaseStep():
                return self._through(step.steps, [route])
            case EventsStep() | RepeatStep():
                raise StepFault("the round says what it plays")
        return [route]

    def _arm(self, arm: Arm, route: Route) -> list[Route]:
        return self._through(arm.steps, [route])

    def _clip(self, step: ClipStep, route: Route) -> Iterator[Route]:
        phase, first = self._others.beginning_of(step) or (self._phase, step)
        written: dict[str, object] = {} if first.length is None else {"whole": first.length}
        written.update(first.lengths.items())
        about = step.about if first is step else ""
        if first is not step and step.stretch == "after_count" and "after_count" in written:
            written = {name: written[name] for name in ("after_count", "leave") if name in written}
        for each, lengths in self._lengths(route, written, about, phase):
            clip = ClipLength(self._reckoner, step, first, lengths)
            leave = clip.leave() if self._phase in self._others.dismissed else NO_TIME
            for times, label in clip.cases(self._is_always_big):
                yield replace(each.after(times, label), leave=leave)

    def _action(self, step: ActionStep, route: Route) -> Iterator[Route]:
        action, part = self._outline.actions[step.do], step.part
        if not action.takes_time:
            yield route
            return
        if not isinstance(lasts := action.lasts_with(self._reckoner.project.flow.parts.get(part)), Lasts):
            raise StepFault("its part cannot say how long it takes")
        given = self._outline.arguments_of(step)
        written = {name: given[name] for name, each in action.arguments.items() if each.kind == "length"}
        for each, lengths in self._lengths(route, written, step.about):

            def total(names: Sequence[str], lengths: Mapping[str, Times] = lengths) -> Times:
                found = NO_TIME
                for name in names:
                    found = found.plus(lengths.get(name) or self._others.length_in(f"{part}.{name}"))
                return found

            for mark, names in lasts.marks.items():
                each = each.marked(mark, None if names is None else total(names).normal)
            if lasts.further:
                self.added.append((total(lasts.further), f"for each further {lasts.counts}"))
                each = replace(each, has_grown=True)
            yield each.after(total(lasts.first), lasts.first_is)

    def _each(self, step: EachStep, route: Route) -> Route:
        counted, unbound = len(self.added), _restored(route.known, {}, (step.item, step.number or ""))
        passes = self._through(step.steps, [Route(known=unbound, decided=route.decided)])
        if self.added[counted:] or any(each.known != unbound for each in passes):
            raise StepFault("the round says how long each pass takes")
        for name, time in dict.fromkeys(mark for each in passes for mark in each.marks):
            route = route.marked(name, time).marked(name, None)  # It may come again.
        label = _qualifier(step.about) or f"for each {step.item}"
        if step.stagger is not None:
            timed = [each for each in step.steps if not isinstance(each, SetStep | MarkStep)]
            waited = [each for each in timed if getattr(each, "waits", True)]
            if len(passes) > 1 or len(waited) > 1 or not all(isinstance(each, ClipStep) for each in waited):
                raise StepFault("the round says which pass ends last")
            stagger = self._reckoner.times(step.stagger, self._phase, route.known)
            self.added.append((stagger, f"for each further {step.item}"))
            return replace(route.after(passes[0].times, f"for one {step.item}"), has_grown=True)
        if not any(any(each.times) for each in passes):
            return route
        with suppress(StepFault, TypeError):
            count = len(self._reckoner.values(step.each, self._phase, route.known)[0])
            if len(passes) == 1:
                return route.after(NO_TIME.plus(passes[0].times, count))
        for each in (each for each in passes if any(each.times)):
            self.added.append((each.times, " ".join((label, *each.labels * (len(passes) > 1)))))
        return replace(route, has_grown=True)


def _restored(now: Known, before: Known, names: Sequence[str] | Mapping[str, object]) -> Known:
    return {name: each for name, each in now.items() if name not in names} | {
        name: before[name] for name in names if name in before
    }
