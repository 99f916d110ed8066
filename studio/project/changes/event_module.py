"""Turning some of the flow's event routines into a module, as changes for `edited`."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from studio.base.errors import InputError
from studio.project.edits import Changes
from studio.project.flow.files import ROUND, Fixture, FlowFile, Module, Routine
from studio.project.flow.steps import CallStep, PhaseStep, expressions_of, walk
from studio.project.module_library import module_name
from studio.project.names import unused_name
from studio.project.project import Project

T = TypeVar("T")
_WORD = re.compile(r"\w+")


def module_of_events(project: Project, title: str, events: Collection[str]) -> Changes:
    """What only those events use moves along with them."""
    flow, others = project.flow, [*project.outline.modules.values()]
    if not events or not flow.events.keys() >= {*events}:
        raise InputError("choose at least one event that the flow has a routine for")
    name = unused_name(module_name(title.lower()), project.modules)
    chosen = _only(flow.events, events)
    of_others = [routine for file in others for _, routine in file.every_routine()]
    outside = [*_without(flow.events, events).values(), *of_others]
    reached = _called(flow, chosen.values()) - {ROUND, *(key for file in others for key in file.routines)}
    outside += _without(flow.routines, reached).values()
    routines = _only(flow.routines, reached - _called(flow, outside))
    staying = [*outside, *_only(flow.routines, reached - routines.keys()).values()]
    moving = [*chosen.values(), *routines.values()]
    own_phases, own_words = _phases(moving) - _phases(staying), _words(moving) - _words(staying)
    variables = _only(flow.variables, own_words)
    scene = [each for each in flow.scene if variables.keys() & _fixture_words(each)]
    moved: dict[str, dict[str, Any]] = {
        "events": chosen,
        "routines": routines,
        "variables": variables,
        "switches": _only(flow.switches, own_words),
        "captions": _only(flow.captions, own_words),
        "phases": _only(flow.phases, own_phases),
        "popups": {key: each for key, each in flow.popups.items() if own_phases >= {*each.phases}},
    }
    left = {table: _without(getattr(flow, table), content) for table, content in moved.items()}
    rest = {
        "scene": tuple(each for each in flow.scene if each not in scene),
        "modules": (*flow.modules, name),
    }
    return {
        ("modules", name): Module.model_validate(moved | {"scene": scene, "title": title}),
        ("flow",): flow.model_copy(update=left | rest),
    }


def _only(table: Mapping[str, T], keys: Collection[str]) -> dict[str, T]:
    return {key: each for key, each in table.items() if key in keys}


def _without(table: Mapping[str, T], keys: Collection[str]) -> dict[str, T]:
    return {key: each for key, each in table.items() if key not in keys}


def _called(flow: FlowFile, routines: Iterable[Routine]) -> set[str]:
    """The flow's routines that these call, and those that they call in turn."""
    found, waiting = set[str](), list(routines)
    for routine in waiting:
        for _, step in walk(routine.steps, ()):
            if isinstance(step, CallStep) and step.call in flow.routines.keys() - found:
                found.add(step.call)
                waiting.append(flow.routines[step.call])
    return found


def _phases(routines: Iterable[Routine]) -> set[str]:
    return {
        step.phase for each in routines for _, step in walk(each.steps, ()) if isinstance(step, PhaseStep)
    }


def _words(routines: Iterable[Routine]) -> set[str]:
    """All that their expressions mention, and the values that they set."""
    found = set[str]()
    for _, step in (pair for each in routines for pair in walk(each.steps, ())):
        found.update(word for _, text in expressions_of(step) for word in _WORD.findall(text))
        found.update(getattr(step, "set", ()), step.given if isinstance(step, PhaseStep | CallStep) else ())
    return found


def _fixture_words(fixture: Fixture) -> set[str]:
    return {word for _, text in expressions_of(fixture) for word in _WORD.findall(text)}
