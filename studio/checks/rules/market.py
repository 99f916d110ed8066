"""The scenarios keep to the rules of the project's market."""

from studio.audit.market_rules import (
    CELEBRATED_LOSS,
    Breach,
    Cause,
    breaches,
    project_breaches,
    settlement_of,
)
from studio.checks.finding import Finding, Fix, Moment, listed
from studio.checks.rule import FILES, FLOW, Findings, fault, rule
from studio.play.played_scenarios import playable_timelines
from studio.project.changes.cue_edits import change_row
from studio.project.edits import ValuePath, value_at
from studio.project.market import Market
from studio.project.media import Media
from studio.project.project import Project
from studio.project.timing import CueRow


@rule(CELEBRATED_LOSS, "returns at or below the stake are celebrated", (*FLOW, "assets", FILES))
def breaks_its_market(project: Project, media: Media) -> Findings:
    """Choosing a market keeps its other rules by itself."""
    if market := project.settings.market:
        yield from market_findings(project, media, market)


@rule("no-small-return", "markets have no scenario", FLOW)
def no_small_return(project: Project, _: Media) -> Findings:
    if project.settings.subdues_losses:
        settled = map(settlement_of, playable_timelines(project, False, "landscape").values())
        if not any(0 < payout <= stake for payout, stake in filter(None, settled)):
            message = (
                "No scenario pays something, but no more than its stake, so such a return is not checked."
            )
            yield fault(("scenarios",), message, severity="warning")


def market_findings(project: Project, media: Media, market: Market) -> Findings:
    """The market need not be the project's. Each cause is told once, with the scenarios that have it."""
    for breach in project_breaches(project, market, media):
        for cause in breach.causes or (Cause(""),):
            yield Finding(breach.rule, "error", cause.path, breach.told(cause))
    timelines, found = (
        playable_timelines(project, False, "landscape"),
        dict[tuple[Breach, Cause], list[str]](),
    )
    for name, timeline in timelines.items():
        for breach in breaches(timeline, market):
            for cause in breach.causes:
                found.setdefault((breach._replace(causes=()), cause), []).append(name)
    for (breach, cause), names in found.items():
        first = timelines[names[0]]
        time = first.find_phase(cause.phase).start if cause.phase else first.wagers[0]
        message, moment = f"{breach.told(cause)} See {listed(names)}.", Moment(names[0], time)
        yield Finding(breach.rule, "error", cause.path, message, _fixes(project, cause.path), moment)


def _fixes(project: Project, path: ValuePath) -> tuple[Fix, ...]:
    if not isinstance(row := value_at(project, path), CueRow) or row.when.returns:
        return ()
    when = row.when.model_copy(update={"returns": "celebrated"})
    return (Fix("Leave it out of such returns", change_row(project, row.id, when=when)),)
