"""How long a laid-out round takes, and how short the player could make it."""

from studio.base.time import MS, Ticks, from_ms
from studio.flow.build import build_timeline
from studio.project.flow.common import MARKET_WAIT
from studio.project.market import Market
from studio.project.project import Project
from studio.project.win_phases import slam_stop_phases, waits_for_the_player
from studio.timeline.timeline import Timeline


def cycle_ms(timeline: Timeline) -> float:
    """From the last wager to the moment when the next can be made."""
    last = timeline.phases[-1]
    return ((last.start if last.name == "ready" else timeline.end) - timeline.wagers[-1]) / MS


def too_short_if_hurried(timeline: Timeline, market: Market) -> str | None:
    """How a player can end the round within the market's least length, by ways that it allows."""
    project = timeline.project
    least = from_ms(market.least_ms(project.is_slot))
    if (hurried := _hurried(timeline, market, 2 * least)) < least:
        return "with every skip"
    # Fast Play at most halves a round, so few need to be laid out again.
    if hurried < 2 * least and not (market.speed.bars_fast_play or project.settings.bars_fast_play):
        fast = timeline.take.switches.model_copy(update={"fast": True})
        again = build_timeline(project, timeline.take.model_copy(update={"switches": fast}))
        if _hurried(again, market, least) < least:
            return "in Fast Play, with every skip"
    return None


def _hurried(timeline: Timeline, market: Market, enough: Ticks) -> Ticks:
    """The last round's length with every skip that is allowed. It stops counting at `enough`."""
    project, wager, total = timeline.project, timeline.wagers[-1], 0
    is_barred = market.speed.bars_slam_stop or project.settings.bars_slam_stop
    barred, soonest = slam_stop_phases(project) if is_barred else (), soonest_ends(project)
    for phase in timeline.phases:
        if phase.start >= wager:
            length = phase.end - phase.start
            is_held = phase.name in barred and not phase.in_feature
            total += length if is_held else min(length, soonest.get(phase.name, length))
            if total >= enough:
                break
    return total


def soonest_ends(project: Project) -> dict[str, Ticks]:
    """For each phase that the player can end, how soon. Making up a market's length counts for nothing."""
    return project.timing.derived("soonest ends", project.outline, _soonest_ends, project)


def _soonest_ends(project: Project) -> dict[str, Ticks]:
    found = {MARKET_WAIT: 0}
    for name, spec in project.vocabulary.phases.items():
        if waits_for_the_player(spec):
            found[name] = 0
        elif (after_ms := project.timing.of(name).skippable_after_ms) is not None and not (
            spec.awaits_result or spec.waits
        ):
            found[name] = from_ms(after_ms)
    return found
