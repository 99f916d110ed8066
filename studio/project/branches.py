"""The phases and popups that a game has, once the branches and modules that it has off are left out."""

from collections.abc import Iterator

from studio.project.flow import common
from studio.project.flow.derivation import steps_inside
from studio.project.flow.facts import Facts
from studio.project.flow.files import ROUND
from studio.project.flow.outline import Found
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    Arm,
    ChooseStep,
    ClipStep,
    PhaseStep,
    StepPath,
    Steps,
)
from studio.project.flow.vocabulary import PopupSpec
from studio.project.project import Project


def active_phases(project: Project) -> list[str]:
    """In the order of the flow."""
    basis = project.outline, project.facts()
    return [*project.flow.derived("active phases", basis, _active_phases, project)]


def _active_phases(project: Project) -> list[str]:
    played = {step.phase for _, step in reachable_steps(project) if isinstance(step, PhaseStep)}
    played = (played | common.BUILT_IN_PHASES.keys()) - {common.PLACEHOLDER}
    return [name for name in project.vocabulary.phases if name in played]


def phases_for_a_market(project: Project) -> set[str]:
    """Those that do not play, and would in a market that bars celebrating a loss."""
    known = project.facts()
    known["has"]["subdued_losses"] = True
    steps = reachable_steps(project, Facts(known))
    return {step.phase for _, step in steps if isinstance(step, PhaseStep)} - {*active_phases(project)}


def active_popups(project: Project) -> dict[str, PopupSpec]:
    active = active_phases(project)
    return {name: spec for name, spec in project.vocabulary.popups.items() if spec.phases[0] in active}


def active_clips(project: Project, phase: str) -> list[str]:
    """Those that fill a phase, but for any that a switch or the market keeps from playing there."""
    basis = project.outline, project.facts()
    played = project.flow.derived("active clips", basis, _clips_played, project)
    clips = project.vocabulary.phases[phase].clips
    return [name for name in clips if name in played] or [*clips]


def _clips_played(project: Project) -> set[str]:
    return {step.clip for _, step in reachable_steps(project) if isinstance(step, ClipStep)}


def phases_doing(project: Project, action: str, **given: object) -> list[str]:
    """Those of the game's phases that have a step with that action of a part, such as `reels.anticipate`."""

    def does(step: AnyStep) -> bool:
        return isinstance(step, ActionStep) and step.do == action and given.items() <= step.given.items()

    phases = (step for _, step in reachable_steps(project) if isinstance(step, PhaseStep))
    found = (each.phase for each in phases if any(map(does, steps_inside(project.outline, each.steps))))
    return [*dict.fromkeys(found)]


def modules_on(project: Project) -> dict[str, str]:
    """Each one's title, by its name, in the order in which they run."""
    return {name: each.title or name for name, each in project.outline.modules.items() if each.on}


def reachable_steps(project: Project, facts: Facts | None = None) -> Iterator[tuple[StepPath, AnyStep]]:
    """Those that some round could play, each once, with a routine's after the step that first calls it."""
    return steps_from(project, project.outline.routines.get(ROUND, []), facts or Facts(project.facts()))


def steps_from(project: Project, first: Found, facts: Facts) -> Iterator[tuple[StepPath, AnyStep]]:
    """As `reachable_steps`, starting from these routines."""
    outline, seen = project.outline, set[StepPath]()

    def steps_of(routines: Found) -> Iterator[tuple[StepPath, AnyStep]]:
        for path, routine in routines:
            if path not in seen:
                seen.add(path)
                yield from possible_steps(routine.steps, (*path, "steps"), facts)

    calls = [steps_of(first)]
    while calls:
        if found := next(calls[-1], None):
            yield found
            calls += [steps_of(called)] if (called := outline.called_by(found[1])) else []
        else:
            calls.pop()


def possible_arms(step: ChooseStep, facts: Facts) -> Iterator[tuple[int, Arm]]:
    for number, arm in enumerate(step.choose):
        if (verdict := facts.verdict(arm.when)) is not False:
            yield number, arm
        if verdict:
            return


def possible_steps(steps: Steps, path: StepPath, facts: Facts) -> Iterator[tuple[StepPath, AnyStep]]:
    for number, step in enumerate(steps):
        if facts.verdict(step.when) is False:
            continue
        yield (*path, number), step
        bodies = [*step.bodies()]
        if isinstance(step, ChooseStep):
            bodies = [bodies[each] for each, _ in possible_arms(step, facts)]
        for way, body in bodies:
            yield from possible_steps(body, (*path, number, *way), facts)
