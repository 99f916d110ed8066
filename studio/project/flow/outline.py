"""The flow and its modules, taken together."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from studio.project.flow.files import Fixture, Flow, FlowFile, Module, Routine, Variable
from studio.project.flow.parts.registry import GAME, find_part, why_missing
from studio.project.flow.parts.spec import ActionSpec, PartSpec
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    CallStep,
    ClipStep,
    EachStep,
    EventsStep,
    StepPath,
    WaitForStep,
    WaitStep,
    expressions_of,
    walk,
)
from studio.project.flow.values import ByName

Found = list[tuple[StepPath, Routine]]
"""Routines of one name, in the order in which they run, each with its path."""


class Outline:
    def __init__(self, flow: Flow, modules: Mapping[str, Module]) -> None:
        self.modules = {name: modules[name] for name in flow.modules if name in modules}
        self.files: dict[StepPath, FlowFile] = {("flow",): flow}
        self.files |= {("modules", name): module for name, module in self.modules.items()}
        self.active = {path: file for path, file in self.files.items() if getattr(file, "on", True)}
        self.parts: dict[str, PartSpec] = {
            name: spec for name in (GAME, *flow.parts) if (spec := find_part(name))
        }
        self.routines, self.events = self._tables(self.active)
        """Those that run."""
        self.all_routines, self.all_events = self._tables(self.files)
        """With those of modules that are off."""
        self.variables: dict[str, Variable] = {
            name: each for file in self.files.values() for name, each in file.variables.items()
        }
        self.scene: list[tuple[StepPath, Fixture]] = [
            ((*path, "scene", number), each)
            for path, file in self.active.items()
            for number, each in enumerate(file.scene)
        ]
        self.constants: dict[str, Any] = {
            "switch": {
                name: each.value for file in self.files.values() for name, each in file.switches.items()
            },
            "module": ByName({name: module.on for name, module in self.modules.items()}),
        }

    @staticmethod
    def _tables(files: Mapping[StepPath, FlowFile]) -> tuple[dict[str, Found], dict[str, Found]]:
        tables: dict[str | int, dict[str, Found]] = {"routines": {}, "events": {}}
        for path, file in files.items():
            for (table, name), routine in file.every_routine():
                tables[table].setdefault(str(name), []).append(((*path, table, name), routine))
        return tables["routines"], tables["events"]

    @cached_property
    def actions(self) -> dict[str, ActionSpec]:
        return {
            f"{part}.{name}": each for part, spec in self.parts.items() for name, each in spec.actions.items()
        }

    def steps(self) -> Iterator[tuple[StepPath, AnyStep]]:
        """Of every routine, whether or not it ever runs."""
        for path, file in self.files.items():
            for way, routine in file.every_routine():
                yield from walk(routine.steps, (*path, *way, "steps"))

    def called_by(self, step: AnyStep, with_off: bool = False) -> Found:
        """The routines that a step may run."""
        routines, events = (self.all_routines, self.all_events) if with_off else (self.routines, self.events)
        if isinstance(step, CallStep):
            return routines.get(step.call, [])
        return [each for found in events.values() for each in found] if isinstance(step, EventsStep) else []

    def action_of(self, step: object) -> ActionSpec | None:
        """None for another kind of step, or an action that no part of the flow has."""
        return self.actions.get(step.do) if isinstance(step, ActionStep) else None

    def takes_time(self, step: AnyStep) -> bool:
        """By itself, whatever the steps inside it do."""
        match step:
            case ClipStep():
                return step.waits or step.stays == "phase"
            case EachStep():
                return step.stagger is not None
        action = self.action_of(step)
        return action.takes_time if action else isinstance(step, WaitStep | WaitForStep)

    def expressions(self, step: AnyStep | Fixture) -> Iterator[tuple[StepPath, str]]:
        """As `expressions_of`, without those arguments of an action that are written as they are."""
        arguments = action.arguments if (action := self.action_of(step)) else {}
        literal = [("given", name) for name, each in arguments.items() if each.kind in ("choice", "clip")]
        return ((way, text) for way, text in expressions_of(step) if way not in literal)

    def misfit(self, step: ActionStep) -> str:
        """Why its action cannot take it. Empty if it can."""
        part, _, name = step.do.partition(".")
        if part not in self.parts:
            return f"the flow has no part {part!r}" if find_part(part) else why_missing(part)
        if (action := self.actions.get(step.do)) is None:
            return f"{part} has no action {name!r}; it has {', '.join(self.parts[part].actions)}"
        if not action.takes_a_clips_parameters and (stray := step.given.keys() - action.arguments.keys()):
            return f"{step.do} takes no {min(stray)!r}; it takes {', '.join(action.arguments)}"
        for key, argument in action.arguments.items():
            if key not in step.given and key not in action.defaults:
                return f"{step.do} needs {key!r}"
            if argument.choices and step.given.get(key, argument.default) not in argument.choices:
                return f"{key} should be one of {', '.join(argument.choices)}"
        return ""

    def arguments_of(self, step: ActionStep) -> dict[str, Any]:
        """Those that the step gives, over its action's defaults."""
        action = self.actions.get(step.do)
        return {**(action.defaults if action else {}), **step.given}
