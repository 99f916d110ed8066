"""What is wrong with a flow whatever the round, found without playing it."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from studio.flow.functions import functions_of
from studio.flow.performance import GIVEN_VALUES, METERS
from studio.project.branches import possible_steps
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.flow.expression import compiled, durations_in, parsed
from studio.project.flow.facts import Facts
from studio.project.flow.files import ROUND, Fixture, Routine
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    CallStep,
    ChooseStep,
    ClipStep,
    EachStep,
    EventsStep,
    MarkStep,
    PhaseStep,
    RepeatStep,
    SetStep,
    StepPath,
    WaitForStep,
    expressions_of,
)
from studio.project.flow.values import Named, StepFault
from studio.project.project import Project
from studio.timeline.phases import FlowFault

_Steps = list[tuple[StepPath, AnyStep]]


def mistakes(project: Project) -> list[FlowFault]:
    """In the order of the files. What a switch or a module's being off rules out is not looked at."""
    return [*dict.fromkeys(_Finder(project).faults())]


def _unknown(noun: str, name: str, known: Mapping[str, Any]) -> Iterator[str]:
    if name not in known:
        try:
            Named(noun, known)[name]
        except StepFault as fault:
            yield fault.cause


def _bound_by(step: AnyStep) -> list[str]:
    """The names that it gives values to."""
    if isinstance(step, SetStep):
        return [*step.set]
    if isinstance(step, EachStep):
        return [step.item, *filter(None, [step.number])]
    return [*step.given] if isinstance(step, PhaseStep | CallStep) else []


class _Finder:
    def __init__(self, project: Project) -> None:
        self._project, self._outline, facts = project, (outline := project.outline), Facts(project.facts())
        self._steps: dict[StepPath, _Steps] = {
            (*path, *way): [*possible_steps(routine.steps, (*path, *way, "steps"), facts)]
            for path, file in outline.active.items()
            for way, routine in file.every_routine()
        }
        self._functions = functions_of(outline)
        bound = (name for _, step in outline.steps() for name in _bound_by(step))
        self._values = dict.fromkeys(
            (*GIVEN_VALUES, *METERS, *outline.parts, *outline.variables, *bound, "event")
        )
        self._calls = {path: self._called(steps) for path, steps in self._steps.items()}
        self._reached: dict[StepPath, set[StepPath]] = {}

    def faults(self) -> Iterator[FlowFault]:
        if ROUND not in self._outline.routines:
            yield FlowFault(("flow",), f"there is no routine {ROUND!r}, with which every round starts")
        for path, fixture in self._outline.scene:
            yield from (FlowFault(path, cause) for cause in self._of_fixture(fixture))
        placed = self._placed()
        for routine, steps in self._steps.items():
            for path, step in steps:
                causes = [*self._of_names(step), *self._of_order(step, path, routine)]
                for phase in placed.get(path, ()):
                    causes += self._of_place(step, phase)
                yield from (FlowFault(path, cause) for cause in causes)
                for way, text in self._outline.expressions(step):
                    at = (*path, *way[:2]) if isinstance(step, ChooseStep) and way[1:] else path
                    yield from (FlowFault(at, cause) for cause in self._of_expression(text))

    def _called(self, steps: _Steps) -> set[StepPath]:
        calls = (step for _, step in steps if isinstance(step, CallStep))
        return {path for step in calls for path, _ in self._outline.called_by(step)}

    def _reach(self, routine: StepPath) -> set[StepPath]:
        """It, and all that it comes to by calls. Which events come is up to the round."""
        if routine not in self._reached:
            seen, waiting = {routine}, [routine]
            while waiting:
                waiting += (new := self._calls[waiting.pop()] - seen)
                seen |= new
            self._reached[routine] = seen
        return self._reached[routine]

    def _placed(self) -> dict[StepPath, list[str]]:
        """For each step that a round can come to: a phase that it may be in, and '' if it may be in none."""
        placed: dict[StepPath, list[str]] = {}
        seen: set[tuple[StepPath, bool]] = set()
        events_in: list[str] = []

        def follow(routines: list[tuple[StepPath, Routine]], outer: str) -> None:
            waiting = [(path, outer) for path, _ in routines]
            for routine, around in waiting:
                if (routine, bool(around)) in seen:
                    continue
                seen.add((routine, bool(around)))
                opened: StepPath = ()
                name = ""
                for path, step in self._steps[routine]:
                    phase = around or (name if path[: len(opened)] == opened else "")
                    placed.setdefault(path, []).append(phase)
                    if isinstance(step, PhaseStep) and not phase:
                        opened, name = path, step.phase
                    elif isinstance(step, CallStep):
                        waiting += [(called, phase) for called, _ in self._outline.called_by(step)]
                    elif isinstance(step, EventsStep):
                        events_in.append(phase)

        follow(self._outline.routines.get(ROUND, []), "")
        if events_in:
            follow([each for found in self._outline.events.values() for each in found], min(events_in))
        return placed

    def _of_place(self, step: AnyStep, phase: str) -> Iterator[str]:
        if phase:
            if isinstance(step, PhaseStep):
                yield f"{step.phase} is inside the phase {phase}, and phases come one after another"
        elif self._outline.takes_time(step):
            yield "this step takes time, so it must be inside a phase"
        elif isinstance(step, MarkStep):
            yield "a mark belongs to a phase, so it must be inside one"
        elif names := [name for _, text in self._outline.expressions(step) for name in durations_in(text)]:
            yield f"{names[0]} is a phase's duration, so it can be used only inside one"

    def _of_order(self, step: AnyStep, path: StepPath, routine: StepPath) -> Iterator[str]:
        if isinstance(step, CallStep):
            if any(routine in self._reach(called) for called, _ in self._outline.called_by(step)):
                way = "" if step.call == routine[-1] else f", by way of {step.call}"
                yield f"{routine[-1]} calls itself{way}, which a routine cannot do"
        elif isinstance(step, RepeatStep):
            body = [each for each in self._steps[routine] if each[0][: len(path)] == path]
            for called in {each for first in self._called(body) for each in self._reach(first)}:
                body += self._steps[called]
            if not any(_awaits_a_press(each) for _, each in body):
                yield "it waits for no press, so it might never end; to go through a list, use each"
        elif _awaits_a_press(step) and not self._project.settings.bets_in_stages:
            yield "this game answers a wager with the whole round, so another press would be a second wager"

    def _of_names(self, step: AnyStep) -> Iterator[str]:
        project, outline = self._project, self._outline
        for name in _bound_by(step):
            if name in GIVEN_VALUES or name in outline.parts:
                yield f"{name} is the game's own, and cannot be set"
        match step:
            case PhaseStep(phase=name) if name in BUILT_IN_PHASES:
                yield f"{name} is a phase that every game has already"
            case CallStep():
                yield from _unknown("routine", step.call, outline.all_routines)
            case ClipStep():
                yield from self._of_clip(step)
            case ActionStep() if cause := outline.misfit(step):
                yield cause
            case ActionStep():
                for name, given in outline.arguments_of(step).items():
                    if (argument := outline.actions[step.do].arguments.get(name)) is None:
                        continue
                    if argument.kind == "clip":
                        yield from _unknown("clip", str(given), project.clips)
                    elif argument.kind == "layer":
                        yield from self._of_layer(given)
        for place in (getattr(step, "at", None), getattr(step, "focus", None)):
            yield from self._of_layer(place)

    def _of_clip(self, played: ClipStep | Fixture) -> Iterator[str]:
        yield from _unknown("clip", played.clip, self._project.clips)
        if clip := self._project.clips.get(played.clip):
            # A step's clip is told the win that was judged. One that an earlier step began needs nothing.
            is_step = isinstance(played, ClipStep)
            unset = [
                name for name in clip.parameters if name not in (*played.given, *("amount", "bet") * is_step)
            ]
            if unset and (stray := played.given.keys() - clip.parameters.keys() - {"amount", "bet", "width"}):
                yield f"{played.clip} has no parameter {min(stray)!r}; it still needs {', '.join(unset)}"
            elif getattr(played, "stretch", "") not in ("count", "after_count"):
                for name in (each for each in unset if clip.parameters[each].type == "money"):
                    yield f"{played.clip} is not given {name}, so it would show its sample amount"
        if played.on:
            yield from _unknown("stage layer", played.on, self._project.layout.layers)

    def _of_layer(self, expression: object) -> Iterator[str]:
        if isinstance(expression, str) and not compiled(expression).mistake:
            match parsed(expression):
                case ast.Constant(value=str(name)):
                    yield from _unknown("stage layer", name, self._project.layout.layers)

    def _of_fixture(self, fixture: Fixture) -> Iterator[str]:
        yield from self._of_clip(fixture)
        for _, text in expressions_of(fixture):
            yield from self._of_expression(text)

    def _of_expression(self, text: str) -> Iterator[str]:
        made = compiled(text)
        causes = [made.mistake] if made.mistake else [*self._of_literals(text)]
        for noun, names, known in (
            ("function", made.calls, self._functions),
            ("value", made.reads, self._values),
        ):
            causes += [cause for name in sorted(names) for cause in _unknown(noun, name, known)]
        return (f"{text.strip()}: {cause}" if text.strip() else cause for cause in causes)

    def _of_literals(self, text: str) -> Iterator[str]:
        """What an expression names in so many words."""
        project, parts = self._project, self._outline.parts
        for node in ast.walk(parsed(text)):
            match node:
                case ast.Attribute(value=ast.Name(id="switch"), attr=name):
                    yield from _unknown("switch", name, self._outline.constants["switch"])
                case ast.Attribute(value=ast.Name(id=part), attr=name) if part in parts:
                    yield from _unknown("field", name, parts[part].values)
                case ast.Call(func=ast.Name(id="caption"), args=[ast.Constant(value=str(key)), *_]):
                    yield from _unknown("caption", key, project.captions.words)
                case ast.Call(func=ast.Name(id="layer"), args=[ast.Constant(value=str(name))]):
                    yield from _unknown("stage layer", name, project.layout.layers)
                case ast.Call(
                    func=ast.Name(id="ms"),
                    args=[ast.Constant(value=str(phase)), ast.Constant(value=str(name))],
                ):
                    if phase not in project.timing.phases:
                        yield from _unknown("phase", phase, project.timing.phases)
                    elif name not in project.timing.phases[phase].durations:
                        yield f"the phase {phase} has no duration {name}"


def _awaits_a_press(step: AnyStep) -> bool:
    return isinstance(step, WaitForStep) and step.wait_for == "press"
