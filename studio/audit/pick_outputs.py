"""An audit's picks, as scenarios and as videos."""

from pathlib import Path

from studio.audit.report import Report
from studio.capture.formats import DEFAULT_FPS
from studio.capture.job import CaptureJob, capture_range, default_size
from studio.flow.build import build_timeline
from studio.project.changes.scenarios import keep_scenario
from studio.project.edits import Changes
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.scenario import Scenario


def new_scenarios(report: Report, project: Project) -> dict[str, Scenario]:
    """The picks that the project does not have yet. None takes the name of one that it has."""
    found: dict[str, Scenario] = {}
    for pick in report.picks:
        scenario = report.scenario(pick.round)
        known = project.scenarios.values()
        if not any((each.round, each.bets) == (scenario.round, scenario.bets) for each in known):
            about = f"{pick.why}. From an audit: {pick.round.title}."
            name = unused_name(pick.name, [*project.scenarios, *found])
            found[name] = scenario.model_copy(update={"about": about, "formerly": ()})
    return found


def adding(scenarios: dict[str, Scenario], project: Project) -> Changes:
    changes = (keep_scenario(project, name, each) for name, each in scenarios.items())
    return {path: value for change in changes for path, value in change.items()}


def capture_jobs(report: Report, root: Path, project: Project, folder: Path) -> list[CaptureJob]:
    """A whole video of each pick, with today's values. None replaces a file."""
    terms, jobs = report.terms._replace(project=project), []
    taken = [each.stem for each in folder.glob("*.mp4")]
    for pick in report.picks:
        take = terms.take(report.scenario(pick.round))
        timeline = build_timeline(project, take)
        taken.append(unused_name(pick.name, taken))
        output = folder / f"{taken[-1]}.mp4"
        span = capture_range(timeline, None, None, None)
        jobs.append(
            CaptureJob(root, project, take, *span, DEFAULT_FPS, default_size(timeline, output), output)
        )
    return jobs
