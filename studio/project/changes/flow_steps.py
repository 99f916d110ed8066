"""Adding, moving, changing and removing a flow's steps, as changes for `edited`."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from studio.base.errors import InputError
from studio.project.changes.parts import usual_sounds
from studio.project.edits import ABSENT, Changes, Edits, unchecked, value_at
from studio.project.flow.expression import durations_in
from studio.project.flow.files import DeclaredPhase
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    CallStep,
    EventsStep,
    MarkStep,
    PhaseStep,
    StepPath,
    Steps,
    expressions_of,
    walk,
)
from studio.project.names import is_name, unused_name
from studio.project.project import FOLDERS, SINGLE_FILES, Project
from studio.project.timing_for_flow import timing_for_flow

Lengths = Mapping[str, float]
"""Durations' milliseconds, by name, for a phase that does not have them yet."""


class StepEdit(NamedTuple):
    changes: Changes
    path: StepPath
    """Where the step is afterwards."""


def file_path(path: StepPath) -> StepPath:
    return path[: 2 if path[0] == "modules" else 1]


def routine_path(path: StepPath) -> StepPath:
    return path[: len(file_path(path)) + 2]


def beside(path: StepPath, count: int = 1) -> StepPath:
    return (*path[:-1], int(path[-1]) + count)


def enclosing(project: Project, path: StepPath) -> list[tuple[StepPath, AnyStep]]:
    """The steps that it is inside, from the outermost."""
    found = ((path[:end], value_at(project, path[:end])) for end in range(len(routine_path(path)), len(path)))
    return [(way, step) for way, step in found if isinstance(step, AnyStep)]


def callers(project: Project, routine: StepPath) -> list[StepPath]:
    table, name = routine[-2:]
    return [
        path
        for path, step in project.outline.steps()
        if table == "routines" and isinstance(step, CallStep) and step.call == name
    ]


def phases_at(project: Project, path: StepPath) -> list[str]:
    """The phase that it is in, or those in which its routine is called."""
    waiting, seen, phases = [path], set[StepPath](), []
    for each in waiting:
        if own := [step.phase for _, step in enclosing(project, each) if isinstance(step, PhaseStep)]:
            phases.append(own[0])
        elif (routine := routine_path(each)) not in seen:
            seen.add(routine)
            waiting += callers(project, routine)
    return [*dict.fromkeys(phases)]


def lengths_at(project: Project, path: StepPath) -> Lengths:
    return {
        key: ms for each in phases_at(project, path) for key, ms in project.timing.of(each).durations.items()
    }


def needs_a_phase(project: Project, step: AnyStep) -> bool:
    if isinstance(step, PhaseStep):
        return False
    return (
        isinstance(step, MarkStep)
        or project.outline.takes_time(step)
        or any(durations_in(text) for _, text in expressions_of(step))
        or any(needs_a_phase(project, inner) for _, body in step.bodies() for inner in body)
    )


def _holds_a_phase(step: AnyStep) -> bool:
    return any(isinstance(each, PhaseStep | EventsStep) for _, each in walk((step,), ()))


def new_phase_name(project: Project, wanted: str) -> str:
    """In the letters that a reference's ID may have."""
    former = (name for each in project.timing.phases.values() for name in each.formerly)
    plain = re.sub("[^a-z0-9]+", "_", wanted.lower()).strip("_")
    return unused_name(plain if is_name(plain) else "phase", [*project.vocabulary.phases, *former])


def settled(project: Project, after: Project, lengths: Lengths | None = None) -> Changes:
    """The changes that lead to `after`, without what hung on the phases and popups that it has lost.

    A row whose mark has gone hangs on its phase's start.
    """
    after = unchecked(after, _lost_declarations(project, after))
    words, roots, timing = after.vocabulary, after.timing.roots(), after.timing
    rows = []
    for row in (each for each in timing.cues if roots[each.id].phase in words.phases):
        phase, mark, *_ = roots[row.id]
        is_lost = not row.follows and mark not in after.anchors(phase)
        rows.append(row.model_copy(update={"anchor": f"{phase}.start"}) if is_lost else row)
    changes: Edits = {("timing", "cues"): rows} if (*rows,) != timing.cues else {}
    for name, row_now in timing_for_flow(after).phases.items():
        new = row_now.durations.keys() - timing.of(name).durations.keys()
        if carried := {key: ms for key, ms in (lengths or {}).items() if key in new}:
            changes["timing", "phases", name] = dict(row_now) | {"durations": row_now.durations | carried}
    changes |= {
        ("animations", "phases", name): ABSENT for name in after.animations.phases.keys() - words.phases
    }
    changes |= {("document", "popups", name): ABSENT for name in after.document.popups.keys() - words.popups}
    return _difference(project, unchecked(after, changes))


def _lost_declarations(project: Project, after: Project) -> Changes:
    """A declaration alone would keep its phase, after the last step that played it has gone."""
    before, now = (
        {step.phase for _, step in each.outline.steps() if isinstance(step, PhaseStep)}
        for each in (project, after)
    )
    files = after.outline.files.items()
    return {
        (*path, "phases", name): ABSENT for path, file in files for name in (before - now) & {*file.phases}
    }


def _difference(project: Project, after: Project) -> Changes:
    changes: Edits = {
        (part,): dict(getattr(after, part))
        for part in SINGLE_FILES
        if getattr(after, part) is not getattr(project, part)
    }
    for part in FOLDERS:
        old, new = getattr(project, part), getattr(after, part)
        changes |= {(part, name): ABSENT for name in old.keys() - new.keys()}
        changes |= {(part, name): dict(each) for name, each in new.items() if each is not old.get(name)}
    return changes


def _inserted(project: Project, path: StepPath, step: AnyStep) -> tuple[Project, StepPath]:
    """Phases come one after another, and all that takes time is in one."""
    around = [way for way, each in enclosing(project, path) if isinstance(each, PhaseStep)]
    if around and _holds_a_phase(step):
        path = beside(around[0])
    way: StepPath = ()
    if needs_a_phase(project, step) and not _holds_a_phase(step) and not phases_at(project, path):
        wanted = getattr(step, "clip", "") or getattr(step, "do", "").partition(".")[2] or "pause"
        step, way = PhaseStep(phase=new_phase_name(project, wanted), steps=(step,)), ("steps", 0)
    steps = [*value_at(project, path[:-1])]
    steps.insert(int(path[-1]), step)
    return unchecked(project, {path[:-1]: steps}), (*path, *way)


def change_flow(project: Project, changes: Changes) -> Changes:
    """For any values of the flow's files."""
    return settled(project, unchecked(project, changes))


def add_step(
    project: Project,
    path: StepPath,
    step: AnyStep,
    lengths: Lengths | None = None,
    needs: Changes | None = None,
) -> StepEdit:
    """Before the step that is at `path`. `needs` are such things as its clip."""
    after, path = _inserted(unchecked(project, needs or {}), path, step)
    if isinstance(step, ActionStep):
        for phase in phases_at(after, path):
            after = unchecked(after, usual_sounds(after, step.do, phase))
    return StepEdit(settled(project, after, lengths), path)


def change_step(
    project: Project, path: StepPath, changes: Changes, lengths: Lengths | None = None
) -> StepEdit:
    """`changes` lead from the step. One that comes to take time is put in a phase."""
    after = unchecked(project, {(*path, *way): value for way, value in changes.items()})
    before, step = value_at(project, path), value_at(after, path)
    if isinstance(step, AnyStep) and needs_a_phase(after, step) and not needs_a_phase(project, before):
        after, path = _inserted(unchecked(after, {path: ABSENT}), path, step)
    return StepEdit(settled(project, after, lengths), path)


def move_step(project: Project, path: StepPath, to: StepPath) -> StepEdit:
    """To before the step that is now at `to`. Its durations keep their lengths."""
    if to[: len(path)] == path != to:
        raise InputError("a step cannot go inside itself")
    depth = len(path) - 1
    if to[:depth] == path[:depth] and int(to[depth]) > int(path[depth]):
        to = (*beside(to[: depth + 1], -1), *to[depth + 1 :])
    after, to = _inserted(unchecked(project, {path: ABSENT}), to, value_at(project, path))
    return StepEdit(settled(project, after, lengths_at(project, path)), to)


def gaps(steps: Steps, path: StepPath) -> Iterator[StepPath]:
    """Each place where a step could go, from the top."""
    for number, step in enumerate(steps):
        yield (*path, number)
        for way, body in step.bodies():
            yield from gaps(body, (*path, number, *way))
    yield (*path, len(steps))


def next_gap(project: Project, path: StepPath, way: int) -> StepPath | None:
    """The nearest one above (-1) or below (1) that the step fits as it is."""
    routine, step = routine_path(path), value_at(project, path)
    every = [*gaps(value_at(project, routine).steps, (*routine, "steps"))]
    ahead = every[every.index(beside(path)) + 1 :] if way > 0 else every[: every.index(path)][::-1]
    inside, outside = needs_a_phase(project, step), _holds_a_phase(step)
    fitting = (gap for gap in ahead if (not outside if phases_at(project, gap) else outside or not inside))
    return next(fitting, None)


def wrap_step(project: Project, path: StepPath, holder: AnyStep) -> StepEdit:
    """It becomes the first step of an empty phase, loop or choice, which takes its place."""
    step, (way, _) = value_at(project, path), next(holder.bodies())
    if isinstance(holder, PhaseStep) and (phases_at(project, path) or _holds_a_phase(step)):
        raise InputError("phases come one after another, so one cannot be inside another")
    return StepEdit(change_flow(project, {path: holder, (*path, *way): [step]}), path)


def copy_of(project: Project, step: AnyStep) -> AnyStep:
    """A phase's copy is a phase of its own, with its own row in the timing table."""
    if isinstance(step, PhaseStep) and step.phase in project.vocabulary.phases:
        return step.model_copy(update={"phase": new_phase_name(project, step.phase)})
    return step


def declare_phase(project: Project, path: StepPath, **fields: object) -> Changes:
    """For the phase step at `path`: in the file that declares it, or else in the step's own."""
    name, files = value_at(project, path).phase, project.outline.files
    home = next((way for way, file in reversed(files.items()) if name in file.phases), file_path(path))
    return {(*home, "phases", name): dict(files[home].phases.get(name, DeclaredPhase())) | fields}
