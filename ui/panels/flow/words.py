"""What the flowchart and its menus say of each kind of step."""

from typing import NamedTuple

from studio.project.changes.flow_steps import phases_at
from studio.project.flow import steps
from studio.project.flow.expression_text import written
from studio.project.flow.steps import AnyStep, Arm, StepPath
from studio.project.project import Project


class Kind(NamedTuple):
    title: str
    glyph: str


KINDS = {
    "phase": Kind("Phase", "mdi6.timeline-outline"),
    "clip": Kind("Play a clip", "mdi6.movie-open-outline"),
    "do": Kind("Action", "mdi6.cog-play-outline"),
    "wait": Kind("Pause", "mdi6.timer-sand"),
    "wait_for": Kind("Wait for the server or the player", "mdi6.account-clock-outline"),
    "mark": Kind("Mark a moment", "mdi6.map-marker-outline"),
    "set": Kind("Set a value", "mdi6.equal"),
    "each": Kind("For each of a list", "mdi6.repeat"),
    "choose": Kind("Choose a branch", "mdi6.call-split"),
    "repeat": Kind("Repeat while", "mdi6.repeat-variant"),
    "call": Kind("Run a routine", "mdi6.subdirectory-arrow-right"),
    "events": Kind("Present events", "mdi6.lightning-bolt-outline"),
}
BRANCH = Kind("Branch", "mdi6.source-branch")
WAITS = {"answer": "the server's answer", "press": "the player's press"}


def kind(step: AnyStep | Arm) -> Kind:
    return KINDS.get(steps.kind_of(step) or "", BRANCH)


def spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


def routine_title(path: StepPath) -> str:
    return f"When {path[-1]} comes" if path[-2] == "events" else str(path[-1])


def file_title(project: Project, path: StepPath) -> str:
    return "The game" if path[0] == "flow" else project.modules[str(path[1])].title or str(path[1])


def _pairs(given: dict[str, steps.Expression], joint: str = ":") -> str:
    return ",  ".join(f"{name}{joint} {written(each)}" for name, each in given.items())


def _length(project: Project, path: StepPath, expression: object) -> str:
    phases = phases_at(project, path)[:1]
    ms = project.timing.of(phases[0]).durations.get(str(expression)) if phases else None
    return written(expression) if ms is None else f"{ms:g} ms"


def caption(project: Project, path: StepPath, step: AnyStep | Arm) -> tuple[str, str]:
    """Its title, and a line of detail."""
    title, detail = _caption(project, path, step)
    return " ".join(title.split()), " ".join("  ·  ".join(filter(None, detail)).split(" "))


def _caption(project: Project, path: StepPath, step: AnyStep | Arm) -> tuple[str, list[str]]:
    match step:
        case Arm():
            condition = "Otherwise" if step.when is True else f"If {written(step.when)}"
            return step.about or condition, [condition if step.about else ""]
        case steps.ChooseStep():
            return step.about or "Choose a branch", []
        case steps.PhaseStep():
            title, detail = step.phase, []
        case steps.ClipStep():
            title = f"{'Play' if step.waits else 'Start'} {step.clip}"
            title += f": {spoken(step.stretch).lower()}" * (step.stretch != "whole")
            place = f"at {written(step.at)}" if step.at is not None else f"on {step.on}" if step.on else ""
            detail = [_pairs(step.given), place, f"stays for the {step.stays}" * (step.stays != "no")]
        case steps.ActionStep():
            part, _, action = step.do.partition(".")
            title, detail = f"{spoken(part)}: {spoken(action).lower()}", [_pairs(step.given)]
        case steps.WaitStep():
            title, detail = f"Pause for {_length(project, path, step.wait)}", []
        case steps.WaitForStep():
            title, detail = f"Wait for {WAITS[step.wait_for]}", []
        case steps.MarkStep():
            title, detail = f"Mark {step.mark}", []
        case steps.SetStep():
            title, detail = f"Set {', '.join(step.set) or 'nothing'}", [_pairs(step.set, " =")]
        case steps.EachStep():
            title = f"For each {step.item} of {written(step.each)}"
            detail = [] if step.stagger is None else [f"{_length(project, path, step.stagger)} apart"]
        case steps.RepeatStep():
            title, detail = f"While {written(step.repeat)}", []
        case steps.CallStep():
            title, detail = f"Run {step.call}", [_pairs(step.given)]
        case steps.EventsStep():
            title, detail = f"Present the events of {written(step.events)}", []
    return title, [step.about, *detail]
