"""The flow's steps can be played, and present all that the scenarios' rounds hold."""

from studio.checks.finding import Moment
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.flow.mistakes import mistakes
from studio.flow.step_visits import visit_times
from studio.play.played_scenarios import scenario_timelines, showings
from studio.project.flow.common import PLACEHOLDER
from studio.project.flow.files import ROUND
from studio.project.flow.steps import StepPath, step_place
from studio.project.media import Media
from studio.project.project import Project

_STEPS = (*FLOW, "layout", "captions")
_MOST_MOMENTS = 10
"""Finding one plays the scenario again."""


def _step(path: StepPath) -> str:
    """Without the file, which a finding gives anyway."""
    place = step_place(path).partition(", ")[2]
    return place[0].upper() + place[1:] if place else "The flow"


@rule("flow-mistake", "steps of the flow are wrong", _STEPS)
def mistaken(project: Project, _: Media) -> Findings:
    for path, cause, _round in mistakes(project):
        yield fault(path, f"{_step(path)}: {cause}{'.' * (cause[-1] != '?')}")


@rule("flow-fault", "steps fail in a scenario", _STEPS, "scenarios")
def failing(project: Project, _: Media) -> Findings:
    """Each step once, with the first scenario in which it fails."""
    told, moments = {each.path for each in mistakes(project)}, 0
    for name, timeline in scenario_timelines(project).items():
        for path, cause, round_id in timeline.faults:
            if path in told:
                continue
            told.add(path)
            moments += 1
            times = visit_times(project, timeline.take, path) if moments <= _MOST_MOMENTS else []
            played = name + (f" (round {round_id})" if round_id not in ("", name) else "")
            message = f"{_step(path)} fails in {played}: {cause}{'.' * (cause[-1] != '?')}"
            yield fault(path, message, moment=Moment(name, times[0] if times else timeline.wagers[0]))


@rule("placeholder", "events or payouts play as placeholders", _STEPS)
def placeholders(project: Project, _: Media) -> Findings:
    told = set[str]()
    for name, _timeline, phase in showings(project).get(PLACEHOLDER, ()):
        if (event := str(phase.details.get("event", ""))) not in told:
            told.add(event)
            if event:
                path = "flow", "events", event
                message = f"The event {event} has no routine, so it plays as a placeholder in {name}."
            else:
                path = "flow", "routines", ROUND
                message = f"The flow does not show the whole payout of {name}, so a placeholder does."
            yield fault(path, message, severity="warning", moment=Moment(name, phase.start))
