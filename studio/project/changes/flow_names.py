"""Renaming what a flow names, as changes for `edited`. Its uses go along."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from studio.base.errors import InputError
from studio.project.changes.cue_edits import CUES
from studio.project.changes.flow_steps import callers, change_flow, file_path, settled
from studio.project.edits import ABSENT, Changes, Edits, edited, unchecked, value_at
from studio.project.flow.expression_text import with_argument_renamed, with_switch_renamed, with_value_renamed
from studio.project.flow.files import ROUND, Fixture
from studio.project.flow.steps import ActionStep, AnyStep, ClipStep, PhaseStep, StepPath
from studio.project.project import Project
from studio.project.timing import Timing


def with_key_renamed(items: Mapping[str, Any], name: str, new_name: str, noun: str) -> dict[str, Any]:
    """It keeps its place."""
    if new_name != name and new_name in items:
        raise InputError(f"there is a {noun} called {new_name!r} already")
    return {new_name if key == name else key: value for key, value in items.items()}


def _holders(project: Project) -> Iterator[tuple[StepPath, AnyStep | Fixture]]:
    yield from project.outline.steps()
    for path, file in project.outline.files.items():
        yield from (((*path, "scene", number), each) for number, each in enumerate(file.scene))


def rewritten(project: Project, rewrite: Callable[[str], str], within: StepPath = ()) -> Edits:
    """Each expression that this changes."""
    return {
        (*path, *way): new
        for path, holder in _holders(project)
        if path[: len(within)] == within
        for way, text in project.outline.expressions(holder)
        if (new := rewrite(text)) != text
    }


def clip_uses(project: Project, clip: str) -> dict[StepPath, StepPath]:
    """Each step or fixture that plays it, with the way from there to its name."""
    uses: dict[StepPath, StepPath] = {}
    for path, holder in _holders(project):
        if isinstance(holder, ClipStep | Fixture) and holder.clip == clip:
            uses[path] = ("clip",)
        action = project.outline.action_of(holder)
        for name, argument in action.arguments.items() if action else ():
            if argument.kind == "clip" and value_at(project, (*path, "given", name)) == clip:
                uses[path] = ("given", name)
    return uses


def rename_phase(project: Project, name: str, new_name: str) -> Changes:
    if new_name == name:
        return {}
    if new_name in project.vocabulary.phases:
        raise InputError(f"there is a phase called {new_name!r} already")
    if (heir := project.timing.path_now(new_name)) not in (name, new_name):
        raise InputError(f"{heir} was once called {new_name!r}, and its references still know it by that")
    if not re.fullmatch("[a-z0-9_]+", new_name):
        raise InputError(f"{new_name!r} cannot name a phase: use a to z, digits and _, as references' IDs do")

    def renamed(items: Mapping[str, Any]) -> dict[str, Any]:
        return with_key_renamed(items, name, new_name, "phase")

    flow = rewritten(project, lambda text: with_argument_renamed(text, "ms", name, new_name))
    for path, step in project.outline.steps():
        if isinstance(step, PhaseStep) and step.phase == name:
            flow[*path, "phase"] = new_name
    for path, file in project.outline.files.items():
        if name in file.phases:
            flow[*path, "phases"] = renamed(file.phases)
        for key, popup in file.popups.items():
            if name in popup.phases:
                flow[*path, "popups", key, "phases"] = [*renamed(dict.fromkeys(popup.phases))]
    row_now = dict(own := project.timing.of(name)) | {"formerly": [*dict.fromkeys((*own.formerly, name))]}
    rest: Edits = {("timing", "phases"): renamed(project.timing.phases) | {new_name: row_now}}
    for position, row in enumerate(project.timing.cues):
        if not row.follows and row.anchor.partition(".")[0] == name:
            rest[*CUES, position, "anchor"] = new_name + row.anchor.removeprefix(name)
    if name in project.animations.phases:
        rest["animations", "phases"] = renamed(project.animations.phases)
    for key, block in project.animations.phases.items():
        if block.uses_standard == name:
            rest["animations", "phases", new_name if key == name else key, "uses_standard"] = new_name
    return settled(project, unchecked(unchecked(project, flow), rest))


def with_phases_named_as(project: Project, timing: Timing) -> Project:
    """An earlier state of a project, with the renamings that `timing` has seen since."""
    for name, row in timing.phases.items():
        if not row.formerly:
            continue
        for old in (each for each in row.formerly if each not in timing.phases):
            if old in project.vocabulary.phases and name not in project.vocabulary.phases:
                with suppress(InputError):
                    project = edited(project, rename_phase(project, old, name))
        if name in project.timing.phases and project.timing.first_path(name) == row.formerly[0]:
            project = unchecked(project, {("timing", "phases", name, "formerly"): [*row.formerly]})
    return project


def rename_routine(project: Project, path: StepPath, new_name: str) -> Changes:
    """With the modules' routines of that name, which the same calls run. An event's name is its type."""
    table, name = map(str, path[-2:])
    if (table, name) == ("routines", ROUND) and new_name != name:
        raise InputError(f"every round starts with the routine {ROUND!r}, so it keeps its name")
    after = unchecked(project, {(*each, "call"): new_name for each in callers(project, path)})
    tables = {
        (*way, table): renamed
        for way, file in after.outline.files.items()
        if new_name in (renamed := with_key_renamed(getattr(file, table), name, new_name, "routine"))
    }
    return settled(project, unchecked(after, tables))


def delete_routine(project: Project, path: StepPath) -> Changes:
    """With its calls, unless another file has a routine for them to run."""
    if path == ("flow", "routines", ROUND):
        raise InputError(f"every round starts with the routine {ROUND!r}, so it cannot be deleted")
    is_last = len(project.outline.all_routines.get(str(path[-1]), ())) == 1
    calls = reversed(callers(project, path)) if is_last else ()
    return change_flow(project, {**dict.fromkeys(calls, ABSENT), path: ABSENT})


def rename_item(project: Project, path: StepPath, field: str, new_name: str | None) -> Changes:
    """A loop's `item` or `number`."""
    changes: Edits = {(*path, field): new_name}
    if (name := value_at(project, (*path, field))) and new_name:
        changes |= rewritten(project, lambda text: with_value_renamed(text, name, new_name), (*path, "steps"))
    return change_flow(project, changes)


def rename_declared(project: Project, path: StepPath, new_name: str) -> Changes:
    """A variable or a switch."""
    table, name = map(str, path[-2:])
    for file in project.outline.files.values():
        with_key_renamed(getattr(file, table), name, new_name, "value")
    rename = with_switch_renamed if table == "switches" else with_value_renamed
    after = unchecked(project, rewritten(project, partial(rename, name=name, new_name=new_name)))
    holders = [(*file_path(path), table)]
    for way, step in after.outline.steps() if table == "variables" else ():
        if not isinstance(step, ClipStep | ActionStep):
            holders += [(*way, field) for field in ("set", "given") if name in getattr(step, field, ())]
    keys = {way: with_key_renamed(value_at(after, way), name, new_name, "value") for way in holders}
    return settled(project, unchecked(after, keys))
